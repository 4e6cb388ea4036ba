import type { Block } from "../../hcl/syntax.ts";
import { expressionsIn } from "../../hcl/walk.ts";
import { argumentsOf, repetitionOf } from "../../terraform/arguments.ts";
import type { Module } from "../../terraform/module.ts";
import { namesIn, referencesIn } from "../../terraform/references.ts";
import { calleeOf, type WiringSite } from "./sites.ts";

/** The variable of this name, if it gives a value to nothing. A validation or precondition only looks at it. */
export function idleVariable(module: Module, name: string): Block | undefined {
  const { variables, resources, calls, outputs, providers, locals } = module;
  if (!variables.has(name)) return undefined;
  const blocks = [
    ...[...resources.values(), ...calls.values()].map(({ block }) => block),
    ...outputs.values(),
    ...providers,
  ];
  const attributes = [...blocks.flatMap(argumentsOf).map(({ attribute }) => attribute), ...locals.values()];
  const isRead = attributes.some(({ value }) =>
    referencesIn(value).some(([head, own]) => head === "var" && own === name),
  );
  return isRead ? undefined : variables.get(name);
}

/** An input that a call leaves at its default, or fixes, although the calling module has a variable of that name. */
export interface UnpassedInput {
  readonly name: string;
  readonly variable: Block;
  readonly isIdle: boolean;
}

/** Whether the variable switches or repeats the same type of resource here as the input does there. */
function doesItself(module: Module, callee: Module, name: string): boolean {
  const typesFedIn = (each: Module): string[] =>
    [...each.resources.values()]
      .filter(({ block }) => namesIn([repetitionOf(block) ?? []].flat(), each).has(`var.${name}`))
      .map(({ type }) => type);
  const own = typesFedIn(module);
  return own.length > 0 && typesFedIn(callee).some((type) => own.includes(type));
}

export function unpassedInputsAt(site: WiringSite, bearsOnAccess: (name: string) => boolean): UnpassedInput[] {
  const { node, block } = site;
  const { module } = node;
  const callee = calleeOf(node, site.name);
  if (!callee || !block) return [];
  // Where one call of a module gets it and another does not, they are meant to differ.
  const isPassed = (name: string): boolean =>
    [...module.calls.values()]
      .filter((call) => node.children.get(call.name)?.module === callee)
      .some((call) => namesIn(expressionsIn(call.block), module).has(`var.${name}`));
  return [...callee.variables].flatMap(([name, input]) => {
    const [variable, given] = [module.variables.get(name), block.attributes.get(name)?.value];
    if (!variable || !bearsOnAccess(name) || isPassed(name) || idleVariable(callee, name)) return [];
    const isIdle = idleVariable(module, name) !== undefined;
    if (!isIdle && doesItself(module, callee, name)) return [];
    // A stack's variable that serves something else may have the name by chance.
    const isLeftOut = input.attributes.has("default") && (isIdle || module.providers.length === 0);
    return (given ? given.kind === "literal" && isIdle : isLeftOut) ? { name, variable, isIdle } : [];
  });
}
