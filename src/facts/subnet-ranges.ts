// A subnet whose range its network cannot give. What was to be placed in it is never made.
import { cidrsOverlap, isIpv4Range, isMisaligned } from "../model/paths/ranges.ts";
import type { Resource } from "../model/resources/resource.ts";
import { rivalsBy } from "../model/resources/rivals.ts";
import type { Setting } from "../model/resources/setting.ts";
import type { Conflict, Reason } from "../model/schema/facts.ts";
import { namedBeside } from "../model/resources/labels.ts";

export interface SubnetLayout {
  readonly type: string;
  readonly source: string;
  /** The path of its ranges, as for `valuesAt`. */
  readonly ranges: string;
  /** Undefined unless it is created by this code. */
  readonly networkOf: (subnet: Resource) => Resource | undefined;
  /** All the ranges of a network. Undefined where it may have others. */
  readonly spaceOf: (network: Resource) => readonly Setting[] | undefined;
}

const PLACEHOLDER = "0.0.0.0/0";

export function subnetRangeConflicts({ type, source, ranges, networkOf, spaceOf }: SubnetLayout): Conflict[] {
  const rangesOf = (subnet: Resource): Setting[] =>
    subnet.isTranslated
      ? []
      : subnet
          .valuesAt(ranges)
          .filter(({ text = "", isIgnored }) => isIpv4Range(text) && text !== PLACEHOLDER && !isIgnored);
  const rivalsOf = rivalsBy(type, "network", (subnet) => networkOf(subnet)?.id);

  function taken(subnet: Resource): Reason | undefined {
    // One that begins in the middle of another is reported for that.
    for (const own of rangesOf(subnet).filter(({ text = "" }) => !isMisaligned(text))) {
      const theirs = rivalsOf(subnet)
        .flatMap(rangesOf)
        .find(({ text = "" }) => cidrsOverlap(text, own.text ?? ""));
      if (theirs)
        return {
          cause: `Its range, ${own.shown ?? own.name}, overlaps ${theirs.shown ?? "that"} of ${namedBeside(theirs.resource, subnet)} in the same network.`,
          help: "Give each subnet a range of its own.",
          settings: [own, theirs],
        };
    }
    return undefined;
  }

  function outside(subnet: Resource): Reason | undefined {
    const own = rangesOf(subnet);
    const network = own.length > 0 ? networkOf(subnet) : undefined;
    const space = network && spaceOf(network);
    if (!network || !space?.length || space.some(({ text = "", isIgnored }) => isIgnored || !text.includes("/")))
      return undefined;
    const range = own.find((each) => !space.some(({ text = "" }) => cidrsOverlap(text, each.text ?? "")));
    return (
      range && {
        cause: `Its range, ${range.shown ?? range.name}, is outside the addresses of ${network.label}.`,
        help: "Choose a range inside those, or widen the network.",
        settings: [range, ...space],
      }
    );
  }

  // Ranges that variables give by default are often there only to be replaced.
  return [
    { id: "range in use", source, isUncertain: true, find: taken },
    { id: "outside network", source, isUncertain: true, find: outside },
  ];
}
