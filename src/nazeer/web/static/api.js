// Calling the server. Whatever a user writes goes in a body, never in a URL.

import { authorization } from "./token.js";

export async function get(call, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return (await send(given.length ? `${call}?${new URLSearchParams(given)}` : call)).json();
}

export const post = async (call, body = {}) => (await send(call, posting(body))).json();

export const download = async (call, body) => (await send(call, posting(body))).blob();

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
    throw new Error("Nazeer did not answer. Is “nazeer serve” still running?");
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({}));
  throw new Error(failure.error ?? `The server refused the request (${response.status}).`);
}
