// Two resources that ask their cloud for the same object, as when a copied block keeps its name.
import { exactSymbolOf } from "../model/resources/exact-symbol.ts";
import type { Relation } from "../model/resources/model.ts";
import { providerConfigurationOf } from "../model/resources/provider-configuration.ts";
import type { Resource } from "../model/resources/resource.ts";
import type { Conflict } from "../model/schema/facts.ts";
import { chainOf } from "../terraform/call-tree.ts";
import { namedBeside } from "../model/resources/labels.ts";

export interface Namespace {
  readonly cloud: string;
  /** The arguments of the provider that say where a resource is made. */
  readonly ofProvider: readonly string[];
  /** Set where a name says nothing unless one of the other arguments is written. */
  readonly needsScope?: boolean;
}

/** Equal only where it is sure to be the same. A provider that is picked in a way that we cannot follow may be any. */
function providerKeyOf(resource: Resource, { ofProvider }: Namespace): string {
  const provider = providerConfigurationOf(resource);
  if (provider) return [provider.name, ...ofProvider.map((name) => provider.symbolOf(name))].join(" ");
  const isPicked =
    resource.block?.attributes.has("provider") === true ||
    chainOf(resource.backing.node).some(({ caller }) => caller?.call.block.attributes.has("providers"));
  return isPicked ? resource.address : "";
}

function identityOf(resource: Resource, names: readonly string[], namespace: Namespace): string | undefined {
  const [name, ...scope] = names.map((each) => resource.get(each));
  // A deployed one keeps a name that is ignored.
  if (!resource.block || resource.isTranslated || !name?.isWritten || name.isIgnored) return undefined;
  // A stand-in may leave out what tells two apart.
  if (resource.isStandIn && !scope.every(({ isWritten }) => isWritten)) return undefined;
  const written = [name, ...scope.filter(({ isWritten }) => isWritten)].map(exactSymbolOf);
  if ((namespace.needsScope && written.length < 2) || written.includes(undefined)) return undefined;
  return [...written, providerKeyOf(resource, namespace)].join(" ");
}

/** The first of the arguments is the name. The others say within what it must be unique. */
export function withNamesake(
  type: string,
  names: readonly [string, ...string[]],
  namespace: Namespace,
): Conflict["find"] {
  const relation: Relation = {
    name: `${type} by ${names[0]}`,
    applies: (other) => other === type,
    keysOf: (resource) => [identityOf(resource, names, namespace) ?? []].flat(),
  };
  return (resource) => {
    const key = identityOf(resource, names, namespace);
    // The copy is the one that is written later. `rivalsBy` goes by address, which would move the finding and its ignore comment.
    const [first] = key === undefined ? [] : resource.model.search(relation, key);
    if (!first || first.is(resource) || resource.isImported) return undefined;
    const name = resource.get(names[0]);
    return {
      cause: `It has the same ${name.name} as ${namedBeside(first, resource)} in the same place, and ${namespace.cloud} keeps only one of a name.`,
      help: "Give each a name of its own, or keep only one.",
      settings: [name, first.get(names[0])],
    };
  };
}
