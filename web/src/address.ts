/** The state of the page, kept in the address as `#/path?field=value`. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { Fields } from "./engine/protocol";

export interface Address {
  path: string;
  fields: Fields;
}

function parse(hash: string): Address {
  const [path = "", ...query] = hash.replace(/^#\/?/, "").split("?");
  return { path, fields: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

export function link(path: string, fields: Fields = {}): string {
  const query = new URLSearchParams(fields).toString().replaceAll("%2C", ",");
  return `#/${path}${query && "?"}${query}`;
}

let current = parse(location.hash);
let onChange: (address: Address) => void = () => undefined;

addEventListener("hashchange", () => onChange((current = parse(location.hash))));

/** The fields as they are now, which may be newer than what is drawn. */
export const currentFields = () => current.fields;

/** Sets the fields of this screen. With "push", Back returns to the earlier ones. */
export function setFields(fields: Fields, how: "push" | "replace") {
  const target = link(current.path, fields);
  try {
    if (how === "push" && target !== location.hash) history.pushState(null, "", target);
    else history.replaceState(null, "", target);
  } catch {
    // Browsers limit the length of an address and the rate of changes; the page goes on without.
  }
  onChange((current = { path: current.path, fields }));
}

/** For the one component at the root. */
export function useAddress(): Address {
  const [address, setAddress] = useState(current);
  useLayoutEffect(() => void (onChange = setAddress), []);
  return address;
}
