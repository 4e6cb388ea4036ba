// How names come to resolve to private addresses.
import type { Remedy } from "../remedies/remedies.ts";
import type { Resource } from "../resources/resource.ts";
import type { Setting } from "../resources/setting.ts";
import type { Named } from "./path.ts";
import type { Flaw } from "./reason.ts";
import type { Role } from "./roles.ts";

/** How a service's usual name comes to resolve to a private endpoint. */
export interface Naming {
  /** The zones that the name resolves through. */
  readonly zones?: {
    /** For messages. */
    readonly expected: string;
    /** The right name, where it is known in full. */
    readonly exact?: string;
    /** Set where the service has names in each of several zones. */
    readonly all?: readonly string[];
    /** Set where the service is known to have no name in any other zone. */
    readonly isOnlyOne?: boolean;
    accepts(name: string): boolean;
    /** Whether a further name of the service is in this zone, which is not enough alone. */
    alsoIn?(name: string): boolean;
    /** Whether this name, though not right, is reported to work. */
    mayDoWith?(name: string): boolean;
    /** Whether no right name has all the known parts of this one, in which `*` stands for the rest. */
    rulesOut?(outline: string): boolean;
  };
  /** The zones in which the cloud is asked to write the records. */
  readonly registeredIn?: readonly ZoneName[];
  /** The resource that has the name registered. */
  readonly registeredBy?: Resource;
  /** For a service that lives in a subnet, and so needs no endpoint. */
  readonly network?: Named | undefined;
  /** The network whose zones the clients of this one see, where their DNS server is known to be in another. */
  readonly resolvedIn?: (network: Resource) => Named | undefined;

  /** Set when the resource itself registers no name. */
  readonly unregistered?: Flaw & {
    /** Set where having no name is so often meant that it only counts when a change takes the name away. */
    readonly isUsual?: boolean;
    /** Its address reaching one of these shows that names are handled in another way. */
    readonly settledBy: readonly Role[];
    /** The name that needs a record, where that only matters once a client gets it. */
    readonly name?: { readonly of: Resource; readonly attribute: string };
    /** Offered when the right zone is here and empty. */
    readonly register?: (zone: Resource) => Remedy | undefined;
  };
}

export interface ZoneName {
  /** In lower case with no final dot; undefined unless it is wholly known. */
  readonly name: string | undefined;
  /** Where that is not known: the zones that the code's own name for it stands for, as with `var.blob_zone_id`. */
  readonly suggested?: readonly string[];
  /** For messages. */
  readonly label: string;
  /** The zone's resource or data source. */
  readonly zone?: Resource;
  readonly settings: readonly Setting[];
}

export interface Zone {
  readonly name: Setting;
  /** Undefined when it is not known. */
  readonly visibility: "private" | "public" | undefined;
  /** Set when the zone names no network itself, and needs one. With `byLink`, a link resource, here or elsewhere, will do. */
  readonly unseen?: () => (Flaw & { readonly byLink?: boolean }) | undefined;
}

/** A link between a private zone and a network. */
export interface ZoneLink {
  /** The zone if it is created here, else its name, if that is known. */
  readonly zone: Resource | string | undefined;
  readonly network: Named | undefined;
}

export interface DnsRecord {
  readonly name: Setting;
  readonly values: Setting;
  readonly isAddressRecord: boolean;
  /** The zone's resource or data source. */
  readonly zone: Resource | undefined;
  readonly zoneName: string | undefined;
  readonly visibility: Zone["visibility"];
}
