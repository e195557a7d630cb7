// Calling the server. Whatever a user writes goes in a body, never in a URL.

import { authorization } from "./token.js";

const NO_ANSWER = "Nazeer did not answer. Is it still running?";

export async function get(call, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return (await send(given.length ? `${call}?${new URLSearchParams(given)}` : call)).json();
}

export const post = async (call, body = {}) => (await send(call, posting(body))).json();

export const download = async (call, body) => (await send(call, posting(body))).blob();

/**
 * Post a form of files, which `fetch` cannot report the progress of. Once it has all been sent,
 * `signal` no longer aborts it, since the server would act on it unseen.
 */
export const upload = (call, form, { signal, progress }) =>
  new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    const abort = () => request.abort();
    signal.addEventListener("abort", abort);
    request.upload.onload = () => signal.removeEventListener("abort", abort);
    request.upload.onprogress = ({ loaded, total }) =>
      progress({ stage: "Uploading", done: loaded, total });
    request.onabort = () => reject(signal.reason);
    const fail = ({ message }) => reject(new Error(`Could not send ${filesIn(form)}. ${message}`));
    request.onerror = () => fail(new Error(`${NO_ANSWER} If so, a file could not be read.`));
    request.onload = () =>
      request.status === 200
        ? resolve(request.response)
        : fail(refusal(request.status, request.response));
    request.open("POST", `api/${call}`);
    for (const header of Object.entries(authorization())) request.setRequestHeader(...header);
    request.send(form);
  });

function filesIn(form) {
  const [first, ...rest] = form.getAll("files");
  return first.name + (rest.length ? ` and ${rest.length} more` : "");
}

function posting(body) {
  if (body instanceof FormData) return { method: "POST", body };
  // Text copied from a PDF can contain half of a character, which is not valid in JSON.
  const whole = (_, value) => value?.toWellFormed?.() ?? value;
  const headers = { "Content-Type": "application/json" };
  return { method: "POST", headers, body: JSON.stringify(body, whole) };
}

async function send(call, options) {
  const headers = { ...options?.headers, ...authorization() };
  const response = await fetch(`api/${call}`, { ...options, headers }).catch(() => {
    throw new Error(NO_ANSWER);
  });
  if (response.ok) return response;
  throw refusal(response.status, await response.json().catch(() => null));
}

const refusal = (status, failure) =>
  new Error(failure?.error ?? `The server refused the request (${status}).`);
