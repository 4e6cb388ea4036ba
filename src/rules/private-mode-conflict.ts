import type { Severity } from "../contract/severity.ts";
import { restsOnRootDefault } from "../evaluate/values/provenance.ts";
import type { Step } from "../evaluate/values/trace.ts";
import type { Resource } from "../model/resources/resource.ts";
import { areCallsOfOneModule } from "../model/resources/rivals.ts";
import type { Setting } from "../model/resources/setting.ts";
import { isToBlame } from "./blame.ts";
import { aboutResource, defineRule } from "./rule.ts";
import { brokenExpressions } from "./wiring/failures.ts";
import { misfits } from "./wiring/misfits.ts";
import { misreadings } from "./wiring/misreadings.ts";
import { quotedReferences } from "./wiring/quoted.ts";

/** What another block leaves out has no line of its own, and that block is often the one to change. */
const omissionsElsewhere = (resource: Resource, settings: readonly Setting[]): Step[] =>
  settings
    .filter(({ resource: holder, path }) => !holder.is(resource) && path.length > 0)
    .filter(({ written, block }) => written && !written.attribute && !block)
    .map(({ resource: { label }, name, span }) => ({ span, message: `${label} leaves out ${name}` }));

/** What a default leaves empty, a caller is meant to give. A default that clashes is still a trap for that caller. */
function ceilingInLibrary(settings: readonly Setting[]): Severity | undefined {
  const defaulted = settings.filter(({ trace }) => restsOnRootDefault(trace));
  if (defaulted.length === 0) return undefined;
  return defaulted.some(({ isEmpty }) => isEmpty) ? "notice" : "warning";
}

export const privateModeConflict = defineRule({
  id: "private-mode-conflict",
  summary: "The cloud rejects this private set-up, although it is valid Terraform.",
  wiring: [
    misreadings(({ holder }, { hidden }) => holder !== "output" && !hidden),
    brokenExpressions(({ holder }) => holder !== "output"),
    ...misfits,
    quotedReferences,
  ],
  checks: ({ conflicts = [] }) =>
    conflicts.map((conflict) => ({
      triesOtherInputs: conflict.blamesModuleFor !== undefined,
      *check(resource, deployment) {
        const { history, isRoot } = deployment;
        // The callers of a module speak for it, as only they know what is deployed.
        if (!isRoot && !conflict.blamesModuleFor) return;
        // What is deployed already is judged as the cloud will have it, with the settings that a removal leaves in force.
        const rejection = conflict.find(resource);
        if (!rejection || (resource.previous && !conflict.find(history.live(resource)))) return;
        // What a plan finds in the cloud was not rejected.
        if (resource.previous?.isPlanView && conflict.find(resource.previous)) return;
        const { since, isUncertain = conflict.isUncertain, ...reason } = rejection;
        // A library that names no version runs with that of its caller.
        const isLeftToCaller = (): boolean => deployment.unit.code.isLibrary && resource.oldestProvider.isNewest;
        const mayBeOlder = since !== undefined && (isLeftToCaller() || resource.oldestProvider.is(`< ${since}`));
        // An example may call a module once for each way to use it. Nobody applies those calls together.
        const isShowcase =
          deployment.isSample && reason.settings.some((each) => areCallsOfOneModule(resource, each.resource));
        const fails = isUncertain ? "may fail" : "will fail";
        const when = mayBeOlder ? ` with provider ${since} or later, which a fresh \`terraform init\` installs` : "";
        const fault = aboutResource(resource, {
          ...reason,
          notes: omissionsElsewhere(resource, reason.settings),
          severity: isShowcase ? "notice" : isUncertain || mayBeOlder ? "warning" : "error",
          consequence: `The apply of the ${resource.noun} ${resource.label} ${fails}${when}.`,
        });
        const isModulesFault = isToBlame(conflict.blamesModuleFor, reason.settings[0], deployment);
        yield {
          ...fault,
          variant: conflict.id,
          inLibrary: ceilingInLibrary(reason.settings),
          otherInputs: isModulesFault ? "warning" : undefined,
        };
      },
    })),
});
