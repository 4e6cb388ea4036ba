import type { UnitMap } from "../../contract/report.ts";
import type { Deployment } from "../../model/deployment.ts";
import type { Folder, Project } from "../../project/project.ts";
import type { Unit } from "../../project/units.ts";
import { diffMaps, mapOf } from "../map/map.ts";
import type { BlindSpot } from "../unreviewed/blind-spot.ts";
import { blindSpotsOf } from "../unreviewed/unit.ts";
import { keyOf, type Candidate } from "./candidate.ts";
import { deploymentsOf } from "./deployments.ts";
import { outlinesOf, type UnitOutline } from "./outline.ts";
import { runRules, type Answers } from "./run-rules.ts";
import { brokenWhenSwitched } from "./switches.ts";

/** All that the review keeps of a unit. It is plain data, so it can be cached or come from a worker. */
export interface UnitResult extends Answers {
  readonly unit: UnitOutline;
  /** What the base has, with its addresses as the head spells them. Undefined where the base has no such unit. */
  readonly earlier: readonly Candidate[] | undefined;
  readonly map: UnitMap | undefined;
  readonly blindSpots: readonly BlindSpot[];
  /** The keys of its instances that a sensitive value had a part in. */
  readonly secretKeys: readonly string[];
}

export function examine(folder: Folder, project: Project): UnitResult[] {
  const outlineOf = outlinesOf(folder);
  return folder.pairs.map((pair) => {
    const { unit, base, triesOtherInputs } = pair;
    const outline = outlineOf(unit);
    const ask = (asked: Unit, deployment: Deployment): Answers =>
      runRules({ unit: asked, outline, deployment, config: project.config, triesOtherInputs });
    const { head, before, past, withHead } = deploymentsOf(pair, project);
    const answers = ask(unit, head);
    const atBase = base && before && ask(base, before);
    const earlier = atBase?.candidates;
    // The base has no plan, so only the variables that it gets too take part in comparing the code of the two.
    const codeAlone = { ...unit, plan: undefined, overrides: (base ?? unit).overrides };
    const inCode = (unit.plan && answers.candidates.length > 0 ? ask(unit, withHead(codeAlone)) : answers).candidates;
    const grades = new Map(
      inCode.map(({ severity, usualSeverity, sufferers, ...each }) => [
        keyOf(each),
        { severity, usualSeverity, sufferers },
      ]),
    );
    const follow = (address: string): string => head.history.moves.followBlock(address);
    const known = new Set(answers.candidates.map(keyOf));
    const latent = brokenWhenSwitched({ pair, outline, head, before }, project).filter(
      (each) => !known.has(keyOf(each)),
    );
    const map = unit.code.isRoot ? { ...unit.id, ...mapOf(head, answers.candidates) } : undefined;
    return {
      unit: outline,
      candidates: [...answers.candidates.map((each) => ({ ...each, inCode: grades.get(keyOf(each)) })), ...latent],
      undecided: answers.undecided,
      earlier: earlier?.map((each) => ({
        ...each,
        address: follow(each.address),
        source: follow(each.source),
        sufferers: each.sufferers.map((address) => head.history.moves.follow(address)),
        clients: each.clients.map(follow),
      })),
      map: map && project.base ? diffMaps(map, before && mapOf(before, earlier ?? []), follow) : map,
      blindSpots: map
        ? blindSpotsOf({ pair, outline, head, before: before ?? past, map, answers, atBase }, project)
        : [],
      secretKeys: [head, before].flatMap((each) => [...(each?.instances.secretKeys ?? [])]),
    };
  });
}
