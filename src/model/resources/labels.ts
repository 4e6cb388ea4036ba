// The label of a resource in a published module is that of the call, which all of the module's resources share.
import type { Resource } from "./resource.ts";

/** For the middle of a sentence. */
export const named = (resource: Resource, noun = resource.noun): string =>
  resource.outerCall ? `the ${noun} of ${resource.label}` : resource.label;

/** For a message that has named `own` already. */
export function namedBeside(other: Resource, own: Resource): string {
  if (other.label !== own.label) return named(other);
  return `another ${other.noun} of the same ${other.outerCall ? "module call" : "block"}`;
}
