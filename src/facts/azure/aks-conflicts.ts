// The private clusters that AKS refuses to make.
import { createdHere } from "../../model/paths/named.ts";
import type { Resource } from "../../model/resources/resource.ts";
import type { Setting } from "../../model/resources/setting.ts";
import type { Conflict, Reason } from "../../model/schema/facts.ts";
import { withoutZoneRole } from "./aks-roles.ts";
import { isPrivate, isZoneKeyword, privateSwitch, PROFILE, rangesOf } from "./aks-settings.ts";
import { LEARN, refused } from "./checks/check.ts";
import {
  associationOf,
  defaultHopOf,
  beforeAttachment,
  ownSubnet,
  withoutAttachment,
  type Attachment,
} from "./checks/subnets.ts";
import { networkOfSubnet } from "./network.ts";
import { outsideServersOf } from "./resolvers.ts";

const source = "https://learn.microsoft.com/azure/aks/private-clusters";
const ZONE = "private_dns_zone_id";

function withRanges(cluster: Resource): Reason | undefined {
  const [range] = isPrivate(cluster) ? rangesOf(cluster) : [];
  return (
    range && {
      cause: "Authorized ranges apply to the public API server, which a private cluster does not have.",
      help: "Give it ranges only while it is not private.",
      settings: [range, privateSwitch(cluster)],
    }
  );
}

function ownZoneWithSystemIdentity(cluster: Resource): Reason | undefined {
  const [zone, identity] = [cluster.get(ZONE), cluster.get("identity.type")];
  const isOwn = (): boolean =>
    zone.reads.some(({ type }) => type.endsWith("private_dns_zone")) || zone.outline.startsWith("/");
  if (identity.text !== "SystemAssigned" || !isOwn() || !isPrivate(cluster)) return undefined;
  return {
    cause:
      "With a zone of your own, the cluster needs an identity that has rights on it beforehand, and a system-assigned one cannot.",
    help: "Use a user-assigned identity, with the role Private DNS Zone Contributor on the zone.",
    settings: [identity, zone],
  };
}

function withoutName(cluster: Resource): Reason | undefined {
  const [zone, publicName] = [cluster.get(ZONE), cluster.get("private_cluster_public_fqdn_enabled")];
  if (zone.text !== "None" || !isPrivate(cluster) || publicName.isOn()) return undefined;
  return {
    cause: "With no private zone and no public name, its API server would have no name at all.",
    help: `Set ${publicName.name} to true.`,
    settings: [zone, publicName],
  };
}

function prefixWithoutOwnZone(cluster: Resource): Reason | undefined {
  const [prefix, zone] = [cluster.get("dns_prefix_private_cluster"), cluster.get(ZONE)];
  if (prefix.text === undefined || !prefix.isWritten || cluster.isTranslated) return undefined;
  if (zone.isWritten && !isZoneKeyword(zone) && isPrivate(cluster)) return undefined;
  return {
    cause: `${prefix.name} is only for a private cluster with a zone of your own.`,
    help: `Use \`dns_prefix\`, or give a private cluster a zone in ${zone.name}.`,
    settings: [prefix, zone],
  };
}

function zoneOfPublicCluster(cluster: Resource): Reason | undefined {
  const zone = cluster.get(ZONE);
  if (!zone.reads.some(({ type }) => type.endsWith("private_dns_zone")) || zone.isIgnored || isPrivate(cluster))
    return undefined;
  return {
    cause: "Only a private cluster takes a private zone, and this one is public.",
    help: "Give it the zone only while it is private.",
    settings: [zone, privateSwitch(cluster)],
  };
}

const OUTBOUND = "network_profile.outbound_type";
const nodeSubnetOf = (cluster: Resource): Setting => cluster.get("default_node_pool.vnet_subnet_id");

/** What the subnet of the nodes must already have, where AKS makes no way out for them itself. */
function wayOutOf(cluster: Resource): Attachment | undefined {
  const type = cluster.get(OUTBOUND).text;
  return type === "userDefinedRouting" ? "route_table" : type === "userAssignedNATGateway" ? "nat_gateway" : undefined;
}

function withoutWayOut(cluster: Resource): Reason | undefined {
  const [kind, id] = [wayOutOf(cluster), nodeSubnetOf(cluster)];
  if (!kind || id.isIgnored) return undefined;
  return withoutAttachment(id, kind, `With the outbound type ${cluster.get(OUTBOUND).shown ?? "it has"}`);
}

function withoutSubnet(cluster: Resource): Reason | undefined {
  const id = nodeSubnetOf(cluster);
  if (!wayOutOf(cluster) || id.isIgnored || id.comesFromVariable || id.isWritten) return undefined;
  return {
    cause: "Its outbound type is for nodes in a subnet of your own, and they are given none.",
    help: "Set `vnet_subnet_id` in `default_node_pool`.",
    settings: [cluster.get(OUTBOUND), id],
  };
}

function routedToInternet(cluster: Resource): Reason | undefined {
  const subnet = wayOutOf(cluster) === "route_table" ? ownSubnet(nodeSubnetOf(cluster)) : undefined;
  const hop = defaultHopOf(subnet);
  if (hop?.text !== "Internet" || hop.isIgnored) return undefined;
  return {
    cause: `With its own routing, the default route must lead to an appliance or a gateway, and that in ${hop.resource.label} leads to the internet.`,
    help: "Route it through a firewall, or use another outbound type.",
    settings: [cluster.get(OUTBOUND), hop],
  };
}

const raceOf = (cluster: Resource): Reason | undefined =>
  wayOutOf(cluster) === "route_table" ? beforeAttachment(nodeSubnetOf(cluster), "route_table") : undefined;

/** A firewall takes minutes to create, so a route table that has its address comes too late every time. */
function isHeldUpByFirewall(cluster: Resource): boolean {
  const { model } = cluster;
  const subnet = ownSubnet(nodeSubnetOf(cluster));
  const association = subnet && associationOf(subnet, "route_table");
  return model
    .refsWhere((type) => type === "azurerm_firewall")
    .flatMap((ref) => model.resolve(ref) ?? [])
    .some((firewall) => association?.waitsFor(firewall) && !cluster.waitsFor(firewall));
}

/** AKS looks for the route table as soon as it is asked for the cluster. Code that may be deployed has often won that race. */
function beforeWayOut(cluster: Resource): Reason | undefined {
  const [race, { previous }] = [raceOf(cluster), cluster];
  return race && (cluster.isNew || (previous && !raceOf(previous)) || isHeldUpByFirewall(cluster)) ? race : undefined;
}

/** A DNS server in another network cannot see the zone that AKS makes, which is linked to that of the nodes alone. */
function behindOtherResolver(cluster: Resource): Reason | undefined {
  const zone = cluster.get(ZONE);
  if (!isPrivate(cluster) || (zone.isWritten && zone.text !== "System")) return undefined;
  const network = createdHere(networkOfSubnet(nodeSubnetOf(cluster)));
  const servers = network && outsideServersOf(network);
  if (!servers || cluster.get(`${PROFILE}.subnet_id`).isWritten) return undefined;
  // A script or a policy is the usual way to link the zone while the cluster is being made.
  const linkers = cluster.model.refsWhere((type) => /^(null_resource|terraform_data)$|policy_assignment$/.test(type));
  if (linkers.length > 0 || cluster.isReferredTo(/_virtual_network_link$/)) return undefined;
  return {
    cause: `Its nodes ask a DNS server outside ${network.label}, where the zone that AKS makes is not linked.`,
    help: `Create the zone, link it to the network of that server, and give it in ${zone.name}.`,
    settings: [zone, servers],
  };
}

const outbound = `${LEARN}/aks/egress-outboundtype`;

export const aksConflicts: readonly Conflict[] = [
  { id: "ranges", source, find: withRanges },
  { id: "identity", source, find: ownZoneWithSystemIdentity },
  // Somebody may give the role by hand, between two applies.
  { id: "zone role", source, isUncertain: true, find: withoutZoneRole },
  { id: "no name", source, find: withoutName },
  { id: "prefix", source, find: prefixWithoutOwnZone },
  // The Azure CLI refuses it. The provider leaves that to the API.
  { id: "public with zone", source, isUncertain: true, find: zoneOfPublicCluster },
  { id: "no subnet", source: outbound, find: withoutSubnet },
  // In a landing zone, a policy of the management group may attach it.
  { id: "no way out", source: outbound, isUncertain: true, find: withoutWayOut },
  { id: "default route", source: outbound, isUncertain: true, find: routedToInternet },
  { id: "before way out", source: outbound, isUncertain: true, find: beforeWayOut },
  { id: "other resolver", source, isUncertain: true, find: behindOtherResolver },
  refused({
    id: "basic balancer",
    source,
    cause: "A private cluster needs a standard load balancer.",
    help: 'Set `load_balancer_sku = "standard"`.',
    when(cluster) {
      const sku = cluster.get("network_profile.load_balancer_sku");
      return sku.text?.toLowerCase() === "basic" && isPrivate(cluster) && [sku, privateSwitch(cluster)];
    },
  }),
];
