// Reads that fail whatever the values are. The text alone shows them, also in a block that the inputs at hand turn off.
import type { Call, Expression } from "../../hcl/syntax.ts";
import { descendantsOf, traversalOf } from "../../hcl/walk.ts";
import { isRepeated } from "../../terraform/arguments.ts";
import type { CallNode } from "../../terraform/call-tree.ts";
import { addressPatternsOf } from "../addresses/attributes.ts";
import type { Knowledge } from "../schema/knowledge.ts";
import type { Selection } from "./selections.ts";
import { calleeOf, type WiringSite } from "./sites.ts";

export interface Misreading {
  readonly at: Expression;
  readonly cause: string;
  readonly help: string;
  /** The read, where a `try` puts a constant in its place. */
  readonly hidden?: Pick<Selection, "attributes">;
  readonly mend?: { readonly at: Expression; readonly text: string; readonly title: string };
}

type Slip = Pick<Misreading, "cause" | "help" | "mend">;

/** A published module may have the output in another version. */
function missingOutput(node: CallNode, name: string, output: string): Slip | undefined {
  const callee = calleeOf(node, name);
  return callee?.origin === "local" && callee.problems.length === 0 && !callee.outputs.has(output)
    ? { cause: `\`${name}\` has no output \`${output}\`.`, help: "Read an output that it has, or another block." }
    : undefined;
}

function slipIn(selection: Selection, { node }: WiringSite, knowledge: Knowledge): Slip | undefined {
  const { name, repeatedBy, selector, attributes, at } = selection;
  const [attribute, inner] = attributes;
  if (attribute === undefined) return undefined;
  if (!repeatedBy && selector?.kind === "index" && selector.key.kind === "literal" && selector.key.value === 0)
    return {
      cause: `\`${name}\` has no \`count\`, so it cannot be indexed.`,
      help: "Remove the index.",
      mend: { at: selector, text: name, title: "Remove the index." },
    };
  if (repeatedBy === "for_each" && selector?.kind === "splat")
    return {
      cause: `\`for_each\` makes \`${name}\` a map, and a splat does not go through the elements of a map.`,
      help: `Write \`values(${name})\` before the splat.`,
      mend: { at: selection.reference, text: `values(${name})`, title: "Go through the map's values." },
    };
  // A name after a map may be one of its keys, but hardly that of an output.
  if (repeatedBy === "for_each" && !selector && calleeOf(node, name)?.outputs.has(attribute))
    return {
      cause: `\`for_each\` makes \`${name}\` a map of its instances, which has no attribute \`${attribute}\`.`,
      help: "Pick an instance first, or go through them all.",
    };
  // Before Terraform 0.12, a resource could be read like this. A module had no `count` yet.
  if (repeatedBy === "count" && !selector && name.startsWith("module."))
    return {
      cause: `\`count\` makes \`${name}\` a list of its instances, which has no attribute \`${attribute}\`.`,
      help: `Write \`${name}[0]\`.`,
      mend: { at: selection.reference, text: `${name}[0]`, title: "Read the first instance." },
    };
  if ((repeatedBy === undefined) !== (selector === undefined)) return undefined;
  const resource = node.module.resources.get(name);
  if (!resource) return missingOutput(node, name, attribute);
  const facts = knowledge.factsFor(resource);
  const isList = !facts.generic && addressPatternsOf(facts).some((path) => path.startsWith(`${attribute}.`));
  const isUnindexed = (step: Expression): boolean =>
    step.kind === "member" && step.target.kind === "member" && step.target.name === attribute;
  return isList && inner !== undefined && descendantsOf(at).some(isUnindexed)
    ? {
        cause: `\`${attribute}\` of \`${name}\` is a list, which has no attribute \`${inner}\`.`,
        help: `Write \`${attribute}[0]\`.`,
      }
    : undefined;
}

const isLoopName = (name: string, parts: readonly Expression[]): boolean =>
  parts.some((each) => "valueName" in each && [each.keyName, each.valueName].includes(name));

/** `each` and `count` belong to the block, and a dynamic block has an iterator of its own. */
function unboundIterator({ holder, block, argument }: WiringSite, parts: readonly Expression[]): Misreading[] {
  const isBound = (name: string): boolean =>
    argument.loops.has(name) || (name === "count" && block?.attributes.has(name) === true) || isLoopName(name, parts);
  const at = parts.find((each) => each.kind === "name" && ["each", "count"].includes(each.name) && !isBound(each.name));
  if (at?.kind !== "name" || (holder !== "resource" && holder !== "call")) return [];
  const iterator = [...argument.loops.keys()].findLast((name) => name !== "each");
  const repetition = at.name === "each" ? "for_each" : "count";
  return [
    {
      at,
      cause: `It reads \`${at.name}\`, and the block has no \`${repetition}\`.`,
      help: iterator
        ? `Read the iterator of the dynamic block, \`${iterator}\`.`
        : `Give the block a \`${repetition}\`.`,
    },
  ];
}

const isGuard = (node: Expression): node is Call => node.kind === "call" && ["try", "can"].includes(node.name);

/** An iterator has only a `key` and a `value`. Outside `try`, `terraform validate` says so. */
function iteratorsWithoutValue({ argument: { loops } }: WiringSite, parts: readonly Expression[]): Misreading[] {
  const tried = parts.filter(isGuard).flatMap(({ args }) => args);
  return tried.flatMap(descendantsOf).flatMap((at) => {
    if (at.kind !== "member" || at.target.kind !== "name" || ["key", "value"].includes(at.name)) return [];
    const { name } = at.target;
    if (!loops.has(name) || isLoopName(name, parts)) return [];
    return {
      at,
      cause: `The iterator \`${name}\` has only a \`key\` and a \`value\`.`,
      help: `Write \`${name}.value.${at.name}\`.`,
      hidden: { attributes: [at.name] },
      mend: { at: at.target, text: `${name}.value`, title: "Read the iterator's value." },
    };
  });
}

/** As in `[for zone in module.zones : zone.id]`. */
function outputsInLoops({ node }: WiringSite, parts: readonly Expression[]): Misreading[] {
  return parts.flatMap((loop) => {
    if (loop.kind !== "for" || loop.value.kind !== "member") return [];
    const [name, read] = [traversalOf(loop.collection)?.join(".") ?? "", traversalOf(loop.value)];
    const { block } = node.module.calls.get(name.slice("module.".length)) ?? {};
    const slip = isRepeated(block) && read?.[0] === loop.valueName && missingOutput(node, name, String(read[1]));
    return slip ? { ...slip, at: loop.value } : [];
  });
}

export function misreadingsAt(site: WiringSite, knowledge: Knowledge): Misreading[] {
  const ofSelections = site.selections.flatMap((selection): Misreading[] => {
    const slip = selection.onFailure === "other" ? undefined : slipIn(selection, site, knowledge);
    return slip
      ? [{ ...slip, at: selection.at, ...(selection.onFailure === "constant" && { hidden: selection }) }]
      : [];
  });
  const parts = site.isAboutAccess ? descendantsOf(site.argument.attribute.value) : [];
  const others = parts.some(isGuard)
    ? iteratorsWithoutValue(site, parts)
    : [...unboundIterator(site, parts), ...outputsInLoops(site, parts)];
  return [...ofSelections, ...others];
}
