import { replacement } from "../hcl/edit/change.ts";
import type { Block } from "../hcl/syntax.ts";
import { headOf, type Span } from "../hcl/text-file.ts";
import { exposureOf } from "../model/paths/exposure.ts";
import { remedy } from "../model/remedies/remedies.ts";
import { ineffectiveCondition, mistypedCondition } from "../model/resources/dynamic-blocks.ts";
import type { Resource } from "../model/resources/resource.ts";
import type { Flaw, Pitfall } from "../model/schema/facts.ts";
import { idleVariable } from "../model/wiring/idle-variables.ts";
import { isToBlame } from "./blame.ts";
import { aboutResource, defineRule, type Check } from "./rule.ts";
import { droppedInputs } from "./wiring/dropped-inputs.ts";
import { invertedConditions } from "./wiring/inversions.ts";
import { overwrittenKeys } from "./wiring/repeats.ts";
import { unpassedInputs } from "./wiring/unpassed-inputs.ts";

const idleBlock = ({ find, blamesModuleFor }: Pitfall): Check => ({
  triesOtherInputs: blamesModuleFor !== undefined,
  *check(resource, deployment) {
    const flaw = find(resource);
    if (!flaw) return;
    // A root's own inputs say whether it takes the default.
    const isModulesFault = !deployment.isRoot && isToBlame(blamesModuleFor, flaw.settings[0], deployment);
    yield { ...aboutResource(resource, flaw), otherInputs: isModulesFault ? "warning" : undefined };
  },
});

function ineffective(
  dynamic: Block,
  { label, backing }: Resource,
): (Omit<Flaw, "settings"> & { at: Span }) | undefined {
  const [name = ""] = dynamic.labels;
  const alike = ineffectiveCondition(dynamic);
  if (alike)
    return {
      at: alike.at,
      severity: "warning",
      consequence: `${label} gets \`${name}\` whether its condition holds or not.`,
      cause: "Both branches of the block's `for_each` have an element, and any element makes a block.",
      help: "Write `[]` in the branch that should make none.",
      fixes: [remedy("Make no block in that branch.", replacement(alike.meantEmpty, "[]"))],
    };
  const mistyped = mistypedCondition(dynamic, backing.node.module);
  return (
    mistyped && {
      at: mistyped.at,
      severity: "warning",
      consequence: `\`${mistyped.name}\` has no effect on whether ${label} gets \`${name}\`.`,
      cause: "It is a boolean, which never equals the string that it is compared with.",
      help: "Use the variable itself as the condition.",
    }
  );
}

/** The author of a published module is not the reader, who could do nothing about it. */
const neverOff = (watched: readonly string[]): Check => ({
  *check(resource) {
    const dynamics = resource.outerCall ? [] : (resource.block?.blocks.filter(({ type }) => type === "dynamic") ?? []);
    for (const dynamic of dynamics) {
      const [name = ""] = dynamic.labels;
      const flaw = watched.some((path) => path.split(".")[0] === name) && ineffective(dynamic, resource);
      if (flaw) yield { ...aboutResource(resource, { ...flaw, settings: [] }), at: flaw.at, variant: name };
    }
  },
});

const unwiredSwitch = (watched: readonly string[]): Check => ({
  *check(resource) {
    const { module } = resource.backing.node;
    for (const name of resource.outerCall ? [] : watched) {
      const variable = resource.block?.attributes.has(name) === false && idleVariable(module, name);
      // What is watched includes the spellings of other types.
      const setting = variable && exposureOf(resource)?.settings.find(({ path }) => path.join() === name);
      if (!variable || !setting || setting.block) continue;
      const fault = aboutResource(resource, {
        severity: "warning",
        consequence: `\`var.${name}\` has no effect on ${resource.label}.`,
        cause: `The module declares it and passes it nowhere, so \`${name}\` keeps the provider's default.`,
        help: `Set \`${name} = var.${name}\`, or remove the variable.`,
        settings: [setting],
      });
      yield { ...fault, variant: `var.${name}`, notes: [{ span: headOf(variable), message: "nothing reads this" }] };
    }
  },
});

export const disabledPrivateBlock = defineRule({
  id: "disabled-private-block",
  summary:
    "A private-mode block is written although the mode is off, and the provider rejects it or plans it for ever.",
  wiring: [droppedInputs, unpassedInputs, overwrittenKeys, invertedConditions],
  checks: ({ pitfalls = [], watched }) => [
    ...pitfalls.filter(({ kind }) => kind === "idle block").map(idleBlock),
    ...(watched ? [neverOff(watched), unwiredSwitch(watched)] : []),
  ],
});
