// What the rules about paths have in common: a hop that is blocked, and one that a change takes away.
import type { HopKind } from "../contract/report.ts";
import type { Deployment } from "../model/deployment.ts";
import { isOnlyWayIn } from "../model/paths/entrances.ts";
import { findersOf, hopsOf } from "../model/paths/finders.ts";
import { isStranded } from "../model/paths/hops/service.ts";
import { together, type Remedy } from "../model/remedies/remedies.ts";
import { putBackBlock, putBackResource, undoEdits } from "../model/remedies/undo.ts";
import { named } from "../model/resources/labels.ts";
import type { Resource } from "../model/resources/resource.ts";
import type { Flaw, Hop, HopFinder } from "../model/schema/facts.ts";
import { distinct } from "../util/collections.ts";
import { aboutResource, type Fault, type Rule } from "./rule.ts";

export const hopChecks =
  (...kinds: HopKind[]): NonNullable<Rule["checks"]> =>
  (facts) =>
    findersOf(facts)
      .filter(({ kind }) => kinds.includes(kind))
      .map((finder) => ({
        needsBase: finder.needsBase,
        check: (resource, deployment) =>
          hopsOf(finder, resource, deployment).flatMap((hop) => faultOf(hop, finder, resource, deployment) ?? []),
      }));

/** The older rules had one hop each, and their fingerprints have no variant. */
function variantOf(kind: HopKind, { part }: Hop): string {
  return ["name", "zone", "egress"].includes(kind) ? (part ?? "") : [kind, part ?? []].flat().join(" ");
}

function faultOf(hop: Hop, finder: HopFinder, resource: Resource, deployment: Deployment): Fault | undefined {
  const { flaw, state, isNoted, about = resource } = hop;
  if (!flaw) return undefined;
  const variant = variantOf(finder.kind, hop);
  const earlier = hopAtBase(hop, finder, resource, deployment);
  if (!earlier) return state === "blocked" || isNoted ? { ...aboutResource(about, flaw), variant } : undefined;
  // The history is of this unit, and cannot tell what became of another's resources.
  const gone = (earlier.by ?? []).filter((each) => !each.isForeign && !deployment.history.livesOn(each));
  const strands = finder.kind === "service" ? isStranded(resource) : finder.kind !== "sibling" && isOnlyWayIn(resource);
  const fixes = [...(flaw.fixes ?? []), ...waysBack(resource, flaw, gone, deployment)];
  return {
    ...aboutResource(about, { ...takenAway(flaw, gone, strands && !hop.isOptional), fixes }),
    variant,
    presumes: [...(flaw.presumes ?? []), gone[0]],
    // Its callers got the hop from here until now.
    inLibrary: "warning",
    removes: state === "blocked" ? undefined : gone.map(({ type }) => type),
  };
}

/** The same hop at the base, if this code provided it there and has not handed it over. */
function hopAtBase(hop: Hop, finder: HopFinder, resource: Resource, { history, base }: Deployment): Hop | undefined {
  const before = base && history.sinceBase(resource)?.before;
  if (!base || !before || hop.mayBeMeant) return undefined;
  const partOf = ({ part }: Hop): string | undefined => part && history.moves.followBlock(part);
  const earlier = hopsOf(finder, before, base).find((each) => partOf(each) === hop.part);
  const by = earlier?.by ?? [];
  const wasProvided = earlier?.state === "open" || by.length > 0;
  return wasProvided && !by.some(({ address }) => history.moves.isHandedOver(address)) ? earlier : undefined;
}

function waysBack(
  after: Resource,
  { settings }: Flaw,
  gone: readonly Resource[],
  { history }: Deployment,
): (Remedy | undefined)[] {
  const before = history.sinceBase(after)?.before;
  if (gone.length > 0)
    return [
      together(...distinct(gone, ({ blockAddress }) => blockAddress).map((each) => putBackResource(each, after))),
    ];
  const own = settings.filter(({ resource }) => resource.is(after));
  return before ? [putBackBlock(before, own[0]), undoEdits(before, after, own)] : [];
}

function takenAway(flaw: Flaw, gone: readonly Resource[], strands: boolean): Flaw {
  const labels = [...new Set(gone.map((each) => named(each)))].slice(0, 3).join(" and ");
  return {
    ...flaw,
    severity: strands || flaw.severity === "error" ? "error" : "warning",
    consequence: `After this change, ${flaw.consequence.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase())}`,
    cause: labels ? `The change removes ${labels}. ${flaw.cause}` : flaw.cause,
    help: `${labels ? `Keep ${labels}` : "Undo it"}, unless this is now provided somewhere else.`,
  };
}
