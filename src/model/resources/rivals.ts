import type { Relation } from "./model.ts";
import { chainOf } from "../../terraform/call-tree.ts";
import type { Resource } from "./resource.ts";

/**
 * For something of which the cloud keeps only one. The result gives the resources of the type that share a key with the
 * given one and come before it, so that a pair is reported once.
 */
export function rivalsBy(
  type: string,
  name: string,
  keyOf: (resource: Resource) => string | readonly string[] | undefined,
): (resource: Resource) => Resource[] {
  const keysOf = (resource: Resource): string[] => [keyOf(resource) ?? []].flat();
  const relation: Relation = { name: `${type} by ${name}`, applies: (other) => other === type, keysOf };
  return (resource) =>
    keysOf(resource)
      .flatMap((key) => resource.model.find(relation, key))
      .filter(({ address }) => address < resource.address);
}

/** Whether the two come from different `module` blocks of the root that have the same code. */
export function areCallsOfOneModule(first: Resource, second: Resource): boolean {
  const [one, other] = [first, second].map(({ backing }) => chainOf(backing.node)[1]);
  return one !== other && one?.module === other?.module;
}
