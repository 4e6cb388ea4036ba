// The hops between a client and a private service, and what a cloud has to say for them to be worked out.
import type { HopKind } from "../../contract/report.ts";
import type { Deployment } from "../deployment.ts";
import type { Resource } from "../resources/resource.ts";
import type { Setting } from "../resources/setting.ts";
import type { Workload } from "./network.ts";
import type { Flaw, Reason } from "./reason.ts";

export interface Hop {
  readonly state: "open" | "blocked" | "unknown";
  /** Tells apart the hops of one kind that a resource has. It is the same at the base and at the head. */
  readonly part?: string;
  /** The resources of this code that provide it. */
  readonly by?: readonly Resource[];
  /** Why it is blocked. For an unknown hop: what this code lacks, and some other code may supply. */
  readonly flaw?: Flaw;
  /** Whether that lack is worth a notice even if no change brought it about. */
  readonly isNoted?: boolean;
  /** Set where a change that blocks it may well mean to. */
  readonly mayBeMeant?: boolean;
  /** Set where clients may get by without it, so that its loss is not known to leave a service with no way in. */
  readonly isOptional?: boolean;
  /** The resource that a finding names, where the hops of several resources have one cause. */
  readonly about?: Resource;
}

/** Finds the hops of one kind that a resource has. */
export interface HopFinder {
  readonly kind: HopKind;
  /** Set where it is never known to be blocked, so that it counts only when a change takes it away. */
  readonly needsBase?: boolean;
  /** Undefined where the resource has no such hop. */
  find(resource: Resource, deployment: Deployment): Hop | readonly Hop[] | undefined;
}

/** What a setting names. Equal keys are the same thing; unequal ones may be, unless one is created here. */
export interface Named {
  readonly key: string;
  /** Set for one of the results of a search, which may be a resource of this code. */
  readonly isListed?: boolean;
  readonly resource?: Resource;
}

/** The subnets, route tables or security groups of an endpoint, inline or through resources of their own. */
export interface Attachments {
  /** Where they would be written. */
  readonly setting: Setting;
  readonly items: readonly (Named & { readonly setting: Setting })[];
  /** Whether code that we did not read may add some. */
  readonly mayGrow: boolean;
}

/** A private way in to a service. Facts give getters, so that each hop asks only its own questions. */
export interface Entrance {
  /** Undefined for a service of the cloud itself, and where it is not known. */
  readonly service: Resource | undefined;
  /** For messages: the service, by its label or its name. */
  readonly leadsTo: string;
  /** Equal for the endpoints that complete one another, such as those of one account. */
  readonly scope: string | undefined;
  /** Which of the scope's names it serves, such as `blob` or `ecr.api`. */
  readonly part: string | undefined;
  readonly network: Named | undefined;
  /** For one that is always in just one. */
  readonly subnet?: Resource | undefined;
  readonly subnets?: Attachments;
  /** For one that is reached through routes. With `isForAll`, every private subnet is taken to need it. */
  readonly routeTables?: Attachments & {
    readonly isForAll: boolean;
    /** What makes it an endpoint of this kind. */
    readonly chosenBy: readonly Setting[];
  };
  /** With `takesName`, every client in the network that calls the service is sent here. */
  readonly filter?: Attachments & { readonly port: number | undefined; readonly takesName: boolean };
  /** Set when it serves only the clients in one region. Its clients are those that refer to one of `reachedThrough`. */
  readonly onlyRegion?: Reason & { readonly name: string; readonly reachedThrough: readonly Resource[] };
  readonly siblings?: readonly Sibling[];
}

/** Another part that the clients of an entrance need. */
export interface Sibling {
  readonly part: string;
  /** Undefined where they have another way. With `mayBeSupplied`, code that we did not read may give them one. */
  readonly flaw: () => (Flaw & { readonly mayBeSupplied?: boolean }) | undefined;
}

/** Something that runs in a network, and calls services from there. */
export interface Client {
  readonly network: Named | undefined;
  readonly subnets: readonly Named[];
  /** Undefined where it may have groups that we do not see. */
  readonly groups?: readonly Named[];
  readonly region?: string;
  /** The services of the cloud that it cannot work without. */
  readonly needs?: readonly string[];
  /** Those of its needs that are only inferred, and that it may never call or may reach through a proxy. */
  readonly mayDoWithout?: readonly string[];
  /** The services that it is only permitted to call. They count where the network has an endpoint for them. */
  readonly mayCall?: readonly string[];
  /** Set where it cannot start without calling something, even if we cannot tell what. */
  readonly mustCallOut?: boolean;
  /** Set where it starts by fetching an image, and we cannot tell from where. */
  readonly hasUnknownImage?: boolean;
  /** Whether it gets, or may get, a public address in a subnet that leads out directly. */
  readonly mayBePublic?: boolean;
  /** Set where its own apply fails without what it needs, which comes before any stack that reads the outputs. */
  readonly isAwaited?: boolean;
  /** Set where it is scaled to nothing, so that nothing fails yet. */
  readonly isIdle?: boolean;
  /** What it fetches from the internet, where it has no public address. */
  readonly download?: Workload["download"];
  readonly calls?: readonly Call[];
}

/** Something that takes connections at a private address, behind security groups. */
export interface Listener extends Pick<Client, "network" | "subnets" | "groups"> {
  readonly resource: Resource;
  /** Undefined when it is not known. */
  readonly port: number | undefined;
  /** Where its groups would be written. */
  readonly setting: Setting;
}

/** A connection that a client is set up to open. */
export interface Call {
  readonly listener: Listener;
  readonly setting: Setting;
  /** Set where it cannot work without it. An address in its environment may go unused. */
  readonly isNeeded?: boolean;
}

/** Something that runs outside every network, as a function does until it is connected to one. */
export interface Outsider extends Reason {
  /** The settings that tell it what to call. */
  readonly targets: readonly Setting[];
  /** Whether this attribute is an address of a service that never has a public one. */
  isInside?(service: Resource, attribute: string): boolean;
}

/** A use of a service's data plane, by Terraform itself or by a workload. */
export interface DataUse {
  readonly service: Resource;
  readonly part?: string;
  readonly setting: Setting;
  /** Set where the workload is only given its address. */
  readonly mayGoUnused?: boolean;
}

/** What decides, besides its private endpoints, whether anybody can reach a service. */
export interface WaysIn {
  /** Whether it has, or may have, a private way in that is not an endpoint of this code. */
  readonly hasOther: boolean;
  /** An allow-list that is written, and that only applies to the public address. */
  readonly allowList?: Setting;
  /** Its tier, if that takes no private endpoint, not even one of other code. */
  readonly lowTier?: Setting;
  readonly help: string;
}

/** A security group. */
export interface Filter {
  readonly label: string;
  readonly rules: readonly FilterRule[];
  /** Whether code that we did not read may add rules. */
  readonly mayGrow: boolean;
  readonly mayGrowOutward: boolean;
  /** Set where only a stack that reads the outputs could add rules. That will hardly serve a client of this code. */
  readonly isOnlyExported?: boolean;
  /** A sentence that says how to admit these clients on this port. */
  help(port: number, clients: string): string;
}

export type Ports = readonly [from: number, to: number];

/** Only the rules that cover TCP. */
export interface FilterRule {
  readonly direction: "in" | "out";
  readonly setting: Setting;
  /** Undefined when they are not known. */
  readonly ports: Ports | undefined;
  readonly ranges: readonly Setting[];
  readonly groups: readonly Named[];
  /** Whether it also has peers that we cannot list, such as a prefix list. */
  readonly hasOtherPeers: boolean;
  /** Whether a variable gives its list of peers. */
  readonly isLeftToInputs?: boolean;
  /** Set where those other peers are just the gateway endpoints for these services. */
  readonly gateways?: readonly string[] | undefined;
}

export interface Subnet {
  readonly network: Named | undefined;
  readonly ranges: readonly Setting[];
  /** Undefined when it is not known which table it uses. */
  readonly routeTable?: Named & { readonly leadsOut: "directly" | "by NAT" | "elsewhere" | "no" };
  /** As `routeTable`, before a stack that reads the outputs has added to it. */
  readonly ownRouteTable?: Subnet["routeTable"];
  /** Undefined where it has none, or one whose rules are not known. */
  readonly accessList?: AccessList;
}

/** The filter at the edge of a subnet. It keeps no state, so replies need rules of their own. */
export interface AccessList {
  readonly resource: Resource;
  /** Whether it may let TCP through on any of these ports, to or from any address of the peer. */
  readonly mayPass: (direction: FilterRule["direction"], ports: Ports, peer: Setting | "internet") => boolean;
}

export interface Network {
  /** Whether its clients ask, or may ask, a resolver that sees other zones than those linked to it. */
  readonly hasOwnResolver: boolean;
  /** Whether it is, or may be, joined to another network. */
  readonly isConnected: boolean;
  /** Whether this code joins it to one. */
  readonly isJoined?: boolean;
  /** Whether the repository's own code would, with other inputs. Pipelines often set those. */
  readonly canBeJoined?: boolean;
}
