import type { ModuleInput } from "../../evaluate/values/trace.ts";
import { textOf } from "../../hcl/text-file.ts";
import { exposureOf } from "../../model/paths/exposure.ts";
import { addBlock, referenceTo, type Remedy } from "../../model/remedies/remedies.ts";
import type { Relation } from "../../model/resources/model.ts";
import { isLeftOut, nameOfInput, writtenPartOf } from "../../model/resources/module-inputs.ts";
import type { Resource } from "../../model/resources/resource.ts";
import type { Setting } from "../../model/resources/setting.ts";
import type { Address, Entrance, Flaw, Naming, Replacement, ResourceFacts } from "../../model/schema/facts.ts";
import { always, docs } from "../shared.ts";
import { endpointCallerHops, endpointFilterHop } from "./checks/security-groups.ts";
import { dnsClaims } from "./dns-claims.ts";
import { networkOfSubnet } from "./network.ts";
import { getsZoneGroupByPolicy } from "./policy.ts";
import { A_RECORDS } from "./private-dns.ts";
import { registeringZone } from "./suggested-zones.ts";
import {
  CONNECTION,
  endpointAddresses,
  FIRST_ADDRESS,
  firstAddress,
  rightZones,
  severalAddresses,
  subresourceOf,
  TARGET_ID,
  targetOf,
} from "./private-endpoint-addresses.ts";
import { privateEndpointConflicts } from "./private-endpoint-conflicts.ts";
import { unprotectedTwin } from "./policy-twins.ts";
import { whyNobodyElseRegisters } from "./registrars.ts";
import { resolvedIn } from "./resolvers.ts";
import {
  absentZones,
  inputsBehindGroup,
  isGroupOptional,
  mayHaveUnreadGroup,
  PRIVATE_ENDPOINT,
  ZONE_IDS,
  zoneGroup,
  zoneIdsOf,
  listsNoZone,
} from "./zone-group.ts";
import { normalLocation } from "./regions.ts";
import { baseSubresource } from "./zone-names.ts";
import { ACCESS } from "./public-access.ts";

function register(endpoint: Resource, zone: Resource): Remedy | undefined {
  const isSingle = endpoint.backing.instance?.key === undefined;
  const reference = isSingle && !endpoint.isTranslated ? referenceTo(zone, endpoint) : undefined;
  const text = `private_dns_zone_group {\n  name                 = "default"\n  private_dns_zone_ids = [${reference}.id]\n}`;
  return reference === undefined ? undefined : addBlock(endpoint, `Add a zone group for \`${reference}\`.`, text);
}

/** An A record needs no reference to the endpoint, if the address is pinned or is found in some other way. */
function hasRecord(endpoint: Resource, zones: NonNullable<Naming["zones"]>): boolean {
  const [name, addresses] = [targetOf(endpoint)?.get("name").symbol, pinnedAddresses(endpoint)];
  const { model } = endpoint;
  return (
    addresses.some((address) => model.has(A_RECORDS, `address ${address}`)) ||
    model
      .find(A_RECORDS, `name ${name?.toLowerCase()}`)
      .some((record) => zones.accepts(record.facts.record?.(record).zoneName ?? ""))
  );
}

function naming(endpoint: Resource): Naming | undefined {
  const zones = rightZones(endpoint);
  if (!zones) return undefined;
  const group = zoneGroup(endpoint);
  const registeredIn = zoneIdsOf(endpoint).map(registeringZone);
  // Modules make a separate group whether or not they are given a zone for it.
  const isIdle = registeredIn.length === 0 && (!group.resource.is(endpoint) || listsNoZone(group));
  if (!group.isEmpty && !isIdle) {
    const isRight = registeredIn.some(({ name }) => name === undefined || zones.accepts(name));
    if (isRight) return { zones, registeredIn, registeredBy: group.resource, resolvedIn };
    return hasRecord(endpoint, zones) ? { zones, registeredBy: endpoint } : { zones, registeredIn };
  }
  const isOptional = isGroupOptional(endpoint) && (!endpoint.outerCall || inputsBehindGroup(endpoint).some(isChosen));
  if (
    group.isIgnored ||
    mayHaveUnreadGroup(endpoint) ||
    endpoint.goesToUnreadModule ||
    getsZoneGroupByPolicy(endpoint, baseSubresource(subresourceOf(endpoint)?.text ?? ""))
  )
    return { zones };
  if (hasRecord(endpoint, zones)) return { zones, registeredBy: endpoint };
  const ownGroup =
    isIdle && group.resource.is(endpoint) ? "An endpoint has one group, so no policy can add another." : undefined;
  const evidence = isOptional ? undefined : (ownGroup ?? whyNobodyElseRegisters(endpoint, zones));
  return {
    zones,
    unregistered: {
      // DNS is often run by a policy, or from another repository.
      severity: evidence ? "warning" : "notice",
      isUsual: isOptional,
      consequence: `Clients will bypass ${endpoint.label} and go to the public address of ${serviceLabel(endpoint)}.`,
      cause: `${isIdle ? "Its zone group has no zone" : `The endpoint has no ${endpoint.isTranslated ? "zone group" : "`private_dns_zone_group`"}`}, and no record here has its address.${evidence ? ` ${evidence}` : ""}`,
      help: `${howToRegister(endpoint, zones.expected)}, unless DNS is managed elsewhere.`,
      settings: [absentZones(endpoint)],
      settledBy: ["record", "output", "unread module"],
      register: (zone) => register(endpoint, zone),
    },
  };
}

/** One published module may hold both. */
function serviceLabel(endpoint: Resource): string {
  const target = targetOf(endpoint);
  return target && target.label !== endpoint.label ? target.label : `its ${target?.facts.noun ?? "service"}`;
}

/** Whether the call computes its zones, or switches the zone group off, so that having none is the author's choice. */
const isChosen = (input: ModuleInput): boolean =>
  !isLeftOut(input) && !/^(\[\s*\]|true|null)$/.test(textOf(writtenPartOf(input)?.value ?? input.call));

function howToRegister(endpoint: Resource, expected: string): string {
  if (!endpoint.outerCall) return `Add a zone group for ${expected}`;
  const input = inputsBehindGroup(endpoint).find(({ value }) => value.kind === "list" && value.items.length === 0);
  return input ? `Pass the id of ${expected} in \`${nameOfInput(input)}\`` : `Give the module the id of ${expected}`;
}

function entrance(endpoint: Resource): Entrance {
  const [target, subresource] = [targetOf(endpoint), subresourceOf(endpoint)?.text];
  const service = target?.found ?? target;
  const id = endpoint.get(TARGET_ID);
  // An id that is spelt out names a service that is made elsewhere, or in a way that we cannot follow.
  const isInManagedGroup = (): boolean => id.reads.some(({ attribute }) => attribute === "managed_resource_group_id");
  const isSpelt = (): boolean =>
    /\/providers\/microsoft\./i.test(id.outline) && (!/\*$/.test(id.outline) || isInManagedGroup());
  return {
    service,
    leadsTo: service?.label ?? "its service",
    scope: service?.id ?? (isSpelt() ? id.symbol : undefined),
    part: subresource?.toLowerCase(),
    get network() {
      return networkOfSubnet(endpoint.get("subnet_id"));
    },
    get subnet() {
      return endpoint.get("subnet_id").referent("azurerm_subnet", "data.azurerm_subnet");
    },
    siblings:
      subresource?.toLowerCase() === "dfs" ? [{ part: "blob", flaw: () => withoutBlob(endpoint, service) }] : [],
  };
}

/** https://learn.microsoft.com/azure/storage/common/storage-private-endpoints */
function withoutBlob(endpoint: Resource, account: Resource | undefined): Flaw | undefined {
  const isOpenOnPurpose = (each: Resource): boolean => each.get(ACCESS).isOn() && exposureOf(each)?.level === "open";
  if (account && (account.isLookup || account.isForeign || account.goesToUnreadModule || isOpenOnPurpose(account)))
    return undefined;
  return {
    severity: "warning",
    consequence: `Part of the Data Lake traffic will bypass ${endpoint.label}.`,
    cause: "Data Lake clients also call the account's `blob` name, which has no private endpoint.",
    help: "Add an endpoint for `blob`, with its zone.",
    settings: [endpoint.get(`${CONNECTION}.subresource_names`)],
  };
}

const pinnedAddresses = (endpoint: Resource): string[] =>
  endpoint.all("ip_configuration.private_ip_address").flatMap(({ symbol }) => symbol ?? []);
const pinned = (endpoint: Resource): string => pinnedAddresses(endpoint).sort().join();
const lowerCase = (text: string): string => text.toLowerCase();

const replacement: Replacement = {
  matters: always,
  isByUnknowns: true,
  identities: [["name"], [TARGET_ID, `${CONNECTION}.subresource_names`, "subnet_id"]],
  severity: (before, after) => (pinned(after) !== "" && pinned(before) === pinned(after) ? "notice" : "warning"),
  arguments: () => [
    ...["name", "custom_network_interface_name", "edge_zone"].map((path) => ({ path })),
    { path: "resource_group_name", normalise: lowerCase },
    { path: "location", normalise: normalLocation },
    { path: "subnet_id", normalise: lowerCase },
    { path: "ip_configuration", fields: ["name", "private_ip_address", "subresource_name", "member_name"] },
    ...["name", "private_connection_resource_id", "private_connection_resource_alias", "subresource_names"].map(
      (name) => ({ path: `${CONNECTION}.${name}` }),
    ),
    { path: `${CONNECTION}.is_manual_connection`, fallback: false },
  ],
};

function endpointNamedBy(lookup: Resource): Resource | undefined {
  const endpoint = lookup.get("name").referent(PRIVATE_ENDPOINT);
  const [wanted, actual] = [lookup, endpoint].map((each) => each?.get("resource_group_name").text?.toLowerCase());
  return wanted !== undefined && actual !== undefined && wanted !== actual ? undefined : endpoint;
}

const BY_INTERFACE_NAME: Relation = {
  name: "private endpoints by interface name",
  applies: (type) => type === PRIVATE_ENDPOINT,
  keysOf(endpoint) {
    const { isWritten, symbol } = endpoint.get("custom_network_interface_name");
    return isWritten && symbol ? [symbol] : [];
  },
};

function ownerOfInterface(lookup: Resource): Resource | undefined {
  const name = lookup.get("name");
  return name.reads.some(({ attribute }) => attribute.includes("network_interface"))
    ? name.referent(PRIVATE_ENDPOINT)
    : lookup.model.find(BY_INTERFACE_NAME, name.symbol ?? "")[0];
}

/** The endpoint exports its first address itself, so only a lookup of one that is managed here is needless. */
const lookedUp = ({ found }: Resource): Address | undefined =>
  found && { ...firstAddress(found), whenDeferred: "breaks" };

const common = { noun: "private endpoint", source: docs("azurerm", "private_endpoint") };

export const privateEndpoint: ResourceFacts[] = [
  {
    ...common,
    ...endpointAddresses,
    types: [PRIVATE_ENDPOINT],
    namedBy: "name",
    isEndpoint: always,
    naming,
    entrance,
    claims: dnsClaims,
    pitfalls: [{ kind: "never settles", find: unprotectedTwin }],
    conflicts: privateEndpointConflicts,
    hops: [endpointFilterHop, endpointCallerHops].map((find) => ({ kind: "filter", find })),
    replacement,
    watched: [ZONE_IDS, "ip_configuration.private_ip_address"],
  },
  {
    ...common,
    types: ["data.azurerm_private_endpoint_connection"],
    finds: endpointNamedBy,
    addresses: { [FIRST_ADDRESS]: (lookup) => lookedUp(lookup) ?? { reach: "private" } },
  },
  {
    ...common,
    types: ["data.azurerm_network_interface"],
    finds: ownerOfInterface,
    addresses: {
      private_ip_address: lookedUp,
      private_ip_addresses: ({ found }) => found && { reach: "private", mixed: severalAddresses(found, "indexed") },
    },
    lists: { private_ip_addresses: () => "several" },
  },
];

/** The settings by which private endpoints target a service. */
export const connectionsTo = (target: Resource): Setting[] =>
  target.referrers(PRIVATE_ENDPOINT, TARGET_ID).map((endpoint) => endpoint.get(TARGET_ID));

export const hasPrivateEndpoint = (target: Resource): boolean => connectionsTo(target).length > 0;
