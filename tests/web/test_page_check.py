"""The check of a draft, in Chromium."""

import docx
from browsing import (
    LODGER,
    OVERRULING,
    TENANT,
    assert_accessible,
    button,
    drop,
    expect,
    on_each_device,
    section,
)

RULE = (
    "A tenant who is locked out without her consent, and otherwise than in due course of law, "
    "is entitled to be put back in possession"
)
DRAFT = [
    f"Zorblat relies on {LODGER}, (1998) 0 SCC 2 and on Section 498A IPC.",
    f'In {TENANT}, (2004) 0 SCC 3 it was held: "{RULE.replace("without", "with")}".',
    'The landlord then wrote to her: "you will never set foot in this flat again".',
]


@on_each_device
def test_a_dropped_draft_is_checked(visit, client, device):
    page = visit(client, **device)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    section(page, "Check")
    expect(page.get_by_label("The draft")).to_be_visible()
    drop(page, a="\n".join(DRAFT))
    outcome = "2 problems: 2 to correct, 0 to confirm. 1 thing could not be checked."
    expect(page.locator(".tally")).to_have_text(outcome)
    for said in (OVERRULING, "has “with” for “without”", "Section 85, Bharatiya", "Shopkeeper v."):
        expect(page.locator(".results")).to_contain_text(said)
    expect(page.locator(".problems del")).to_have_text("with")
    expect(page.locator(".problems.unchecked")).to_contain_text("never set foot")
    expect(button(page, "Word file with comments")).to_have_count(0)
    button(page.locator(".correction"), "Copy").click()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == RULE
    assert_accessible(page)


@on_each_device
def test_a_word_draft_comes_back_with_comments(visit, client, device, tmp_path):
    document = docx.Document()
    for paragraph in DRAFT:
        document.add_paragraph(paragraph)
    document.save(tmp_path / "plaint.docx")
    page = visit(client, **device)
    section(page, "Check")
    expect(page.get_by_label("The draft")).to_be_visible()
    page.locator("input[type=file]").set_input_files(tmp_path / "plaint.docx")
    with page.expect_download() as download:
        button(page, "Word file with comments").click()
    assert download.value.suggested_filename == "plaint-checked.docx"
    overruled, altered = docx.Document(str(download.value.path())).comments
    assert OVERRULING in overruled.text
    assert altered.text.endswith(f"To copy: {RULE}")
