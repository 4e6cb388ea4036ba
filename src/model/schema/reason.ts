// What every kind of fact says about a fault.
import type { Severity } from "../../contract/severity.ts";
import type { Step } from "../../evaluate/values/trace.ts";
import type { Remedy } from "../remedies/remedies.ts";
import type { Resource } from "../resources/resource.ts";
import type { Setting } from "../resources/setting.ts";

/** Why something is so, and what to do about it. `cause` and `help` are sentences. */
export interface Reason {
  readonly cause: string;
  readonly help: string;
  /** The settings that it rests on. A finding about the resource itself is placed on the first. */
  readonly settings: readonly Setting[];
  /** What it rests on besides, such as an argument of a provider. */
  readonly evidence?: readonly Pick<Setting, "trace">[];
  /** Tried in order; the first that is proven is offered. */
  readonly fixes?: readonly (Remedy | undefined)[];
}

export interface Flaw extends Reason {
  readonly severity: Severity;
  readonly consequence: string;
  /** Further lines of the trace, after those of the settings. */
  readonly notes?: readonly Step[];
  /** All the clients that it stops, where it names only one. A change that adds another brings the finding anew. */
  readonly stops?: readonly Resource[];
  /** What must exist for it to matter, here or at the base. A world without that says nothing against it. */
  readonly presumes?: readonly (Resource | undefined)[];
}

/** What makes a setting a module's own doing: no variable reaches it, its own default does, or no input can help. */
export type Blame = "constant" | "default" | "always";

/** A shape of a resource that does not do what it seems to. One rule reports each kind. */
export interface Pitfall {
  readonly kind:
    /** A private-mode block is written although the mode is off. */
    | "idle block"
    /** The cloud reads it back as something else, so that every plan shows a change. */
    | "never settles"
    | "no way in"
    | "empty allow-list"
    /** IP endpoints are on beside a DNS endpoint, and nothing suggests that anyone is meant to use them. */
    | "spare endpoints"
    /** Something in the network stops private names from resolving. */
    | "names blocked"
    /** A zone, or that of a record, takes over a name space that belongs to the cloud, or just misses one. */
    | "names hidden";
  /** For an idle block: set to look at a called module on its own too, as for a `Conflict`. */
  readonly blamesModuleFor?: readonly Blame[];
  /** With `onlyIfPublicClient`, it does no harm unless the code shows a client of the public address. */
  readonly find: (resource: Resource) => (Flaw & { readonly onlyIfPublicClient?: boolean }) | undefined;
}
