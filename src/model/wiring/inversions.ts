// A condition that is the wrong way round, so that an input is passed on only while it is empty.
import type { Block, Expression } from "../../hcl/syntax.ts";
import { encloses } from "../../hcl/text-file.ts";
import { traversalOf } from "../../hcl/walk.ts";
import { argumentsOf, repetitionOf } from "../../terraform/arguments.ts";
import type { Module } from "../../terraform/module.ts";
import { namesIn } from "../../terraform/references.ts";
import type { WiringSite } from "./sites.ts";

export interface Inversion {
  readonly condition: Expression;
  /** Such as `var.ranges`. */
  readonly input: string;
}

const bare = (node: Expression): Expression => (node.kind === "parentheses" ? bare(node.inner) : node);

function inputIn(node: Expression | undefined): string | undefined {
  const steps = node && traversalOf(node);
  return steps?.[0] === "var" ? steps.join(".") : undefined;
}

/** Whether the expressions read any part of the input's variable. */
const reads = (values: readonly Expression[], module: Module, input: string): boolean =>
  namesIn(values, module).has(input.split(".", 2).join("."));

function isNothing(written: Expression): boolean {
  const node = bare(written);
  if (node.kind === "literal") return node.value === null || node.value === "" || node.value === 0;
  return (node.kind === "tuple" || node.kind === "object") && node.items.length === 0;
}

/** The inputs that must be empty for the condition to have this outcome. */
function emptyWhen(written: Expression, outcome: boolean): string[] {
  const node = bare(written);
  if (node.kind === "unary") return emptyWhen(node.operand, !outcome);
  if (node.kind !== "binary") return [];
  const { operator, left, right } = node;
  if (operator === (outcome ? "&&" : "||")) return [left, right].flatMap((each) => emptyWhen(each, outcome));
  if (!isNothing(right) || !(outcome ? ["=="] : ["!=", ">"]).includes(operator)) return [];
  const isCounted = left.kind === "call" && left.name === "length";
  const isNumber = right.kind === "literal" && right.value === 0;
  return isCounted === isNumber ? [inputIn(isCounted ? left.args[0] : left) ?? []].flat() : [];
}

/** The condition of a `count` or `for_each` that makes the block only while the input is empty. */
function gateOf(block: Block | undefined, input: string): Expression | undefined {
  const repetition = repetitionOf(block);
  const node = repetition && bare(repetition);
  if (node?.kind !== "conditional" || isNothing(node.whenTrue) === isNothing(node.whenFalse)) return undefined;
  return emptyWhen(node.condition, isNothing(node.whenFalse)).includes(input) ? node.condition : undefined;
}

/** A twin of the block may serve the other case, and both then read the input. */
function hasOtherUse(module: Module, input: string, own: Block): boolean {
  const blocks = [...module.resources.values(), ...module.calls.values()].map(({ block }) => block);
  const values = blocks
    .flatMap(argumentsOf)
    .filter(({ attribute }) => attribute.name !== "count" && !encloses(own, attribute))
    .map(({ attribute }) => attribute.value);
  return reads(values, module, input);
}

function inBlock({ node, block, argument: { attribute, within } }: WiringSite): Inversion | undefined {
  const value = bare(attribute.value);
  const input = inputIn(value.kind === "tuple" && value.items.length === 1 ? value.items[0] : value);
  if (!input) return undefined;
  for (const gated of [block, ...within]) {
    const condition = gateOf(gated, input);
    if (gated && condition && !hasOtherUse(node.module, input, gated)) return { condition, input };
  }
  return undefined;
}

/** As in `var.id == null ? var.id : own.id`. With the input in both branches, that only passes a null on. */
function inChoice({ node, argument: { attribute } }: WiringSite): Inversion | undefined {
  const value = bare(attribute.value);
  if (value.kind !== "conditional") return undefined;
  const { condition, whenTrue, whenFalse } = value;
  for (const [taken, other] of [
    [whenTrue, whenFalse],
    [whenFalse, whenTrue],
  ] as const) {
    const input = inputIn(taken);
    const isInverted = input !== undefined && emptyWhen(condition, taken === whenTrue).includes(input);
    if (isInverted && !reads([other], node.module, input)) return { condition, input };
  }
  return undefined;
}

export const inversionAt = (site: WiringSite): Inversion | undefined => inBlock(site) ?? inChoice(site);
