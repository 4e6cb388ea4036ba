// The firewall rules between a client and the private address that it is given.
import { kindOfRange } from "../../model/paths/ranges.ts";
import type { Resource } from "../../model/resources/resource.ts";
import type { Setting } from "../../model/resources/setting.ts";
import type { Hop, HopFinder } from "../../model/schema/facts.ts";
import { callsIn, isPeeredAddress, type Call, type Caller } from "./calls.ts";
import { named } from "../../model/resources/labels.ts";
import { egressBanOf, ingressHop, mayAdmit } from "./network/firewall.ts";
import { createsNetwork, mayBeIn, loneInterfaceOf, placeOf } from "./network/places.ts";
import { tagsOf } from "./network/tags.ts";
import { SQL_INSTANCE } from "./sql/settings.ts";
import { FIREWALL, hasAny, INSTANCE } from "./types.ts";

const isMachine = ({ type }: Resource): boolean => type === INSTANCE;

/** Google admits the traffic of a connector by itself, so only machines and pods are judged. */
function machineHop(client: Resource, caller: Caller): Hop | undefined {
  if (!createsNetwork(client) || !hasAny(client, [INSTANCE])) return undefined;
  const call = callsIn(caller.targets(client)).find(
    ({ source, attribute }) => isMachine(source) && attribute === "network_interface",
  );
  const first = call && loneInterfaceOf(call.source);
  if (!call || !first?.get("access_config").isEmpty) return undefined;
  const { network } = placeOf(first, call.source.get("zone"));
  if (!network?.is(caller.place(client)?.network)) return undefined;
  const traffic = {
    from: "inside",
    sender: isMachine(client) ? tagsOf(client) : () => undefined,
    to: tagsOf(call.source),
  } as const;
  const hop = ingressHop(client, network, traffic, {
    part: "machine",
    who: "it",
    consequence: `${client.label} cannot reach ${call.source.label}.`,
    help: "Allow its range or its network tag, as only the network `default` comes with a rule for internal traffic.",
    settings: [call.setting],
  });
  if (hop.state === "open" || !isMachine(client)) return hop;
  // Where only the other way is open, the address is for an allow-list.
  const back = { from: "inside", sender: traffic.to, to: traffic.sender } as const;
  const isForServer = (rule: Resource): boolean => !rule.get("source_tags").isEmpty && mayAdmit(rule, back);
  return mayBeIn(network, FIREWALL).some(isForServer) ? undefined : hop;
}

const mayBeInside = (range: Setting): boolean => kindOfRange(range) !== "unicast";

/** Any of them will do. The first is that of the Cloud SQL proxy. */
const PORTS: Readonly<Record<string, readonly number[]>> = {
  [SQL_INSTANCE]: [3307, 5432, 6432, 3306, 1433],
  google_redis_instance: [6379, 6378],
};

function deniedHop(client: Resource, caller: Caller): Hop | undefined {
  const network = createsNetwork(client) && hasAny(client, [FIREWALL]) ? caller.place(client)?.network : undefined;
  const banOn = (port: number | "any"): Resource | undefined =>
    network && egressBanOf(network, mayBeInside, isMachine(client) ? tagsOf(client) : undefined, port);
  // Only a rule for all ports has port 0, so this also finds a denial that leaves some ports open.
  const ban = banOn(0);
  const isBanned = ({ source }: Call): boolean => (PORTS[source.type] ?? ["any" as const]).every(banOn);
  const call = ban && callsIn(caller.targets(client)).filter(isPeeredAddress).find(isBanned);
  if (!ban || !call) return undefined;
  return {
    state: "blocked",
    part: "denied",
    flaw: {
      severity: "warning",
      consequence: `${client.label} cannot reach the ${call.source.noun} ${call.source.label}.`,
      cause: `All outgoing traffic is denied by ${named(ban, "firewall rule")}, and no rule before it lets the client out to it.`,
      help: "Allow the range of the peering in an egress rule with a lower `priority`.",
      settings: [call.setting, ban.get("deny")],
    },
  };
}

export const callFilterHops = (caller: Caller): HopFinder[] =>
  [machineHop, deniedHop].map((find) => ({ kind: "filter", find: (client) => find(client, caller) }));
