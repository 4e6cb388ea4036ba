// A private zone answers only in the networks that it names.
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Hop } from "../../../model/schema/facts.ts";
import { allOf } from "../../shared.ts";
import { networkIn, networkOf } from "../identity.ts";
import { named } from "../../../model/resources/labels.ts";
import { ingressHop } from "../network/firewall.ts";
import { placeOf } from "../network/places.ts";
import { BRIDGES } from "../network/routes.ts";
import { tagsOf } from "../network/tags.ts";
import { isPscEndpoint } from "../psc/conflicts.ts";
import { ADDRESS, GLOBAL_ADDRESS, GLOBAL_RULE, hasAny, INSTANCE, RULE, ZONE } from "../types.ts";

function endpointAt(value: Setting): Resource | undefined {
  const reserved = value.referent(ADDRESS, GLOBAL_ADDRESS);
  const rules = [RULE, GLOBAL_RULE].flatMap((type) => reserved?.referrers(type, "ip_address") ?? []);
  return [...rules, value.referent(RULE, GLOBAL_RULE)].find((rule) => rule && isPscEndpoint(rule));
}

/** An endpoint serves its own network, and none that is only peered with it. */
export function unseenEndpointHop(record: Resource): Hop | undefined {
  const zone = record.get("managed_zone").referent(ZONE);
  const [value] = zone && hasAny(record, [RULE, GLOBAL_RULE]) && !hasAny(record, BRIDGES) ? record.all("rrdatas") : [];
  const endpoint = value && endpointAt(value);
  const home = networkOf(endpoint);
  if (!zone || !endpoint || !home) return undefined;
  const viewers = zone.get("private_visibility_config");
  if (viewers.isIgnored || !viewers.get("gke_clusters").isEmpty) return undefined;
  const urls = viewers.valuesAt("networks.network_url");
  if (urls.length === 0 || urls.some((url) => networkIn(url)?.is(home) ?? true)) return undefined;
  if (allOf(record, ZONE).some((each) => !each.get("peering_config").isEmpty)) return undefined;
  return {
    state: "blocked",
    part: "network of the endpoint",
    flaw: {
      severity: "warning",
      consequence: `Clients in ${named(home)} cannot resolve the name that ${record.label} gives to ${endpoint.label}.`,
      cause: `The endpoint serves that network, and ${named(zone)} is visible only to others.`,
      help: "Add the network to the zone's `private_visibility_config`.",
      settings: [...urls, endpoint.get("network")],
    },
  };
}

const FORWARDERS = "35.199.192.0/19";

/** https://cloud.google.com/dns/docs/zones/forwarding-zones */
export function forwardingHop(zone: Resource): Hop | undefined {
  const target = zone
    .valuesAt("forwarding_config.target_name_servers.ipv4_address")
    .find(({ reads }) => reads.some(({ type }) => type === INSTANCE));
  const server = target?.referent(INSTANCE);
  if (!target || !server) return undefined;
  const { network } = placeOf(server.get("network_interface"), server.get("zone"));
  return ingressHop(
    zone,
    network,
    { from: [FORWARDERS], to: tagsOf(server) },
    {
      part: "name server",
      who: "Cloud DNS",
      consequence: `The queries that ${zone.label} forwards never reach ${server.label}.`,
      help: `Allow \`${FORWARDERS}\` to it on port 53.`,
      settings: [target],
    },
  );
}
