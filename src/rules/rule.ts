import type { Severity } from "../contract/severity.ts";
import type { Gap } from "../evaluate/instances/instances.ts";
import type { Step } from "../evaluate/values/trace.ts";
import type { Span } from "../hcl/text-file.ts";
import type { AddressRead } from "../model/addresses/address-read.ts";
import type { Consumer, FailedRead } from "../model/addresses/consumer.ts";
import type { Site } from "../model/addresses/sites.ts";
import type { Transition } from "../model/changes/differences.ts";
import type { Deployment } from "../model/deployment.ts";
import type { PathHolder } from "../model/ip-paths/holders.ts";
import type { Resource } from "../model/resources/resource.ts";
import type { Setting } from "../model/resources/setting.ts";
import type { Address, EmptyList, Flaw, Harm, Pitfall, ResourceFacts } from "../model/schema/facts.ts";
import type { Role } from "../model/schema/roles.ts";
import { inOwnWords, withChoices } from "./own-words.ts";
import type { WiringCheck } from "./wiring/check.ts";

/**
 * Each check is run once for every world that its own questions tell apart. What it finds in all of them is reported; what
 * it finds in some is undecided, or needs other inputs.
 */
export interface Rule {
  readonly id: string;
  readonly summary: string;
  /** The rules whose finding for the same cause this one replaces. */
  readonly supersedes?: readonly string[];
  /** Whether it is about something missing, which the caller of a module may supply. */
  readonly needsWholeRoot?: boolean;
  readonly consumers?: {
    readonly roles: readonly Role[];
    where?(site: Site): boolean;
    /** Which addresses could be at fault. Only for a `Harm` with `otherInputs` are other inputs tried. */
    about(address: Address): Harm | boolean | undefined;
    check(consumer: Consumer): Iterable<Result>;
  };
  readonly failedReads?: { about(list: EmptyList): boolean; faultOf(consumer: Consumer, failed: FailedRead): Fault };
  readonly wiring?: readonly WiringCheck[];
  readonly resources?: {
    readonly having: readonly FactName[];
    readonly havingForOtherInputs?: readonly FactName[];
    check(resource: Resource, deployment: Deployment): Iterable<Result>;
  };
  /** Each is a query of its own, so that the questions of one do not multiply the worlds of another. */
  readonly checks?: (facts: ResourceFacts) => readonly Check[];
  readonly transitions?: {
    readonly having: readonly FactName[];
    check(transition: Transition, deployment: Deployment): Iterable<Result>;
  };
  readonly paths?: { check(holder: PathHolder, instance: Resource): Iterable<Result> };
  /** Runs once for each output that may hold a path, on a deployment whose inputs are all open. */
  readonly pathChoices?: { check(holder: PathHolder, deployment: Deployment): Iterable<Fault> };
}

export interface Check {
  readonly triesOtherInputs?: boolean;
  readonly needsBase?: boolean | undefined;
  check(resource: Resource, deployment: Deployment): Iterable<Result>;
}

export type FactName = keyof ResourceFacts | Pitfall["kind"];

/** What is wrong, or something that the rule needed and could not work out. */
export type Result = Fault | Gap;

export interface Fault extends Omit<Flaw, "settings"> {
  /** Where the reader would fix it. */
  readonly at: Span;
  /** The block that suffers. */
  readonly address: string;
  /** The resource that causes it. Faults with the same `address`, source block and `variant` are one finding. */
  readonly source?: Resource;
  readonly variant?: string;
  /** The fault counts as at hand if it is there wherever these exist. */
  readonly involves: readonly (Resource | undefined)[];
  readonly evidence: readonly Pick<Setting, "trace">[];
  /** Further lines of the trace, before the evidence. */
  readonly leads?: readonly Step[];
  /** Set when it only holds because the change deletes resources of these types, which another unit may take over. */
  readonly removes?: readonly string[];
  /** The severity when it takes other inputs; without one, that is left undecided. */
  readonly otherInputs?: Severity;
  /** The most that it counts in a library with no named inputs, as the defaults behind it are for callers to replace. */
  readonly inLibrary?: Severity;
  /** "proves" adds to what the code shows. What a plan "does" is new, whatever the change touches. */
  readonly plan?: "proves" | "does";
}

export const defineRule = (rule: Rule): Rule => rule;

export function aboutResource(resource: Resource, given: Flaw): Fault {
  const { settings, ...flaw } = inOwnWords(given);
  const at = settings[0]?.span ?? resource.span;
  return {
    ...flaw,
    at,
    address: resource.blockAddress,
    source: resource,
    involves: [resource, ...settings.map((each) => each.resource)],
    evidence: [...settings, ...(flaw.evidence ?? [])],
  };
}

/** The fault of a resource that has fallen into this kind of pitfall. */
export function aboutPitfall(resource: Resource, kind: Pitfall["kind"]): Fault[] {
  const flaw = resource.pitfall(kind);
  return flaw ? [aboutResource(resource, flaw)] : [];
}

export function aboutConsumer(consumer: Consumer, read: AddressRead, given: Flaw): Fault {
  const { settings, ...flaw } = inOwnWords(withChoices(given, read), false);
  return {
    ...flaw,
    at: consumer.span,
    address: consumer.address,
    source: read.owner,
    involves: [read.owner, consumer.resource, ...settings.map((each) => each.resource)],
    evidence: [...settings, read],
    notes: [{ span: consumer.span, message: `${consumer.label} gets it` }],
    plan: read.held ? undefined : "proves",
  };
}

export const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
