// What an attribute's address is, and what may be wrong with it.
import type { Reach } from "../../contract/report.ts";
import type { Severity } from "../../contract/severity.ts";
import type { Path } from "../../evaluate/values/trace.ts";
import type { Resource } from "../resources/resource.ts";
import type { Setting } from "../resources/setting.ts";
import type { Flaw, Reason } from "./reason.ts";
import type { Role } from "./roles.ts";

/** Whom a fault of an address reaches, and how hard. */
export interface Harm extends Reason {
  readonly hurts: readonly Role[];
  readonly severity: Severity;
  /** The severity when it takes other inputs than those at hand; without one, that is left undecided. */
  readonly otherInputs?: Severity;
  /** Other ways to write the read, where another attribute alone will not do. */
  readonly respellings?: readonly Respelling[];
}

/** A usual way to write a read, and a better one. In both, `@` stands for the reference to the resource or module. */
export interface Respelling {
  readonly from: string;
  readonly to: string;
}

export interface Address {
  readonly reach: Reach;
  /** What decides the reach. */
  readonly settings?: readonly Setting[];
  /** Set when the code does not tell whether the attribute is filled: the roles that an empty one hurts. */
  readonly mayBeEmpty?: readonly Role[];
  /** An `empty` one is `""`. A `closed` one looks real, and nothing answers there. A `refused` one answers with an error. */
  readonly dead?: Harm & {
    readonly kind: "empty" | "closed" | "refused";
    /** Set where an empty one is left out instead, so that reading it fails. */
    readonly isAbsent?: boolean;
  };
  /** It is filled or changed after it was read. With `taintsChoices`, a value that was only chosen by it is stale too. */
  readonly late?: Harm & {
    readonly taintsChoices?: boolean;
    readonly outputSeverity?: Severity;
    readonly current?: Resource;
  };
  readonly mixed?: Mixed;
  /** The attribute to read instead of this one. */
  readonly instead?: Path;
  /** Set where it is more than a host name. */
  readonly form?: "host and port" | "host and path" | "URL";
  /** Whether the service's own clients put a comma before the port, and take a colon for part of the name. */
  readonly takesComma?: () => boolean;
  /** A public name of a private address. */
  readonly resolvesPrivately?: boolean;
  /** Its certificate is signed by a public authority, and not by the resource's own. */
  readonly isPubliclySigned?: boolean;
  /** Set where a private address is often published on purpose. `publicHolders` carry its public address, if it has one. */
  readonly isOftenPublished?: { publicHolders(): readonly Resource[] };
  /** For a data source: what a read that is put off until apply does to those that use it. */
  readonly whenDeferred?: "breaks" | "breaks if it forces new" | "unverified";
  /** Whether a record for it may sit in a zone of this name. `rightZone` is set where only one name is right. */
  readonly misfitIn?: (
    zone: string,
    as: "record" | "record name",
  ) => (Omit<Flaw, "consequence"> & { readonly rightZone?: string | undefined }) | undefined;
}

/** An address among others of several kinds, or in no promised order. */
export interface Mixed extends Reason {
  readonly hurts: readonly Role[];
  readonly severity: Severity;
  /** "always" for an attribute that is itself the first of a list. */
  readonly when: "always" | "indexed" | "indexed past the first" | "indexed along with a place";
}

export interface EmptyList extends Harm {
  /** Whether other inputs would fill it, so that the mistake is the missing guard and not the list. */
  readonly isOptional: boolean;
  readonly reach: Reach;
}

/** An attribute path that tools such as Bolt follow to reach an instance. */
export interface AddressPath {
  readonly reach: "public" | "private";
  /** Why the path leads to nothing on this instance. */
  lackOf(instance: Resource): Reason | undefined;
}
