// The token that admits this browser. It arrives in the link's fragment, which is never sent, and
// is kept in localStorage for reloads and new tabs. A cookie would go to every port of this host.

let unsaved;

/** Move a token out of the address bar and into storage. */
export function takeToken() {
  const token = location.hash.match(/^#token=([!-~]+)$/)?.[1];
  if (!token) return;
  history.replaceState(null, "", location.pathname);
  try {
    localStorage.setItem("token", token);
  } catch {
    unsaved = token; // Storage is turned off, so the token lasts only until a reload.
  }
}

/** Empty without a token, as behind a proxy, which adds its own. */
export function authorization() {
  let token = unsaved;
  try {
    token ??= localStorage.getItem("token");
  } catch {} // Storage is turned off.
  return token ? { Authorization: `Bearer ${token}` } : {};
}
