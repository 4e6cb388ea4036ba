// Private Google Access, which machines without a public address need to call Google's APIs.
import { isIsolated } from "../../../model/paths/hops/egress.ts";
import { kindOfRange } from "../../../model/paths/ranges.ts";
import { setTo } from "../../../model/remedies/remedies.ts";
import { isLeftToModule } from "../../../model/resources/origins.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Hop, Reason, Workload } from "../../../model/schema/facts.ts";
import { named } from "../../../model/resources/labels.ts";
import { allOf } from "../../shared.ts";
import { isBesideUnreadModule } from "../elsewhere.ts";
import { isPscEndpoint } from "../psc/conflicts.ts";
import { CLUSTER, GLOBAL_RULE, NAT } from "../types.ts";
import { egressBanOf } from "./firewall.ts";
import { mayBeIn } from "./places.ts";
import { defaultRouteSwitch, lacksRoute, taggedRouteOf } from "./routes.ts";
import type { Tags } from "./tags.ts";

const SWITCH = "private_ip_google_access";

/** A private GKE cluster turns the switch on for its own subnet. */
const hasCluster = (subnet: Resource): boolean => subnet.referrers(CLUSTER, "subnetwork").length > 0;

/** Undefined where it is on, or may be. The switch is computed, so leaving it out keeps what is there. */
export function withoutGoogleAccess(subnet: Resource): Omit<Reason, "cause"> | undefined {
  const flag = subnet.get(SWITCH);
  if (flag.isOn() || flag.isIgnored) return undefined;
  if (!flag.isWritten && (subnet.previous?.get(SWITCH).isOn() === true || hasCluster(subnet))) return undefined;
  return {
    help: "Turn `private_ip_google_access` on for the subnet.",
    settings: [flag],
    fixes: [setTo(flag, "true")],
  };
}

/** The first addresses of `private.googleapis.com` and `restricted.googleapis.com`. */
const FIXED_ADDRESSES = ["199.36.153.8", "199.36.153.4"];

interface Use {
  /** The setting that shows that it calls Google's APIs. Without one, only a change that takes them away counts. */
  readonly need: () => Setting | undefined;
  readonly tags?: Tags;
  /** Set where it calls them during the apply, before any stack that reads the outputs could add a way. */
  readonly isAtBoot?: boolean;
}

const hasEndpoint = (network: Resource): boolean => mayBeIn(network, GLOBAL_RULE).some(isPscEndpoint);

function denied(network: Resource, { tags }: Use): Reason | undefined {
  const ban = egressBanOf(network, (range) => kindOfRange(range) !== "private" || hasEndpoint(network), tags);
  return (
    ban && {
      cause: `All outgoing traffic is denied by ${named(ban, "firewall rule")}, and no rule for its network tags lets it out to them.`,
      help: "Allow their addresses on port 443, or give it the tag of a rule that does.",
      settings: [ban.get("deny")],
    }
  );
}

function withoutRoute(network: Resource, { tags }: Use): Reason | undefined {
  if (!lacksRoute(network, { tags }) || !lacksRoute(network, { tags, addresses: FIXED_ADDRESSES })) return undefined;
  if (hasEndpoint(network)) return undefined;
  const route = taggedRouteOf(network);
  return route
    ? {
        cause: `The only route to them is ${named(route)}, which is for network tags that it does not have.`,
        help: "Give it one of those tags, or add a route with none.",
        settings: [route.get("tags")],
      }
    : {
        cause: `There is no route to them, as ${named(network)} deletes its default one.`,
        help: 'Add a route with `next_hop_gateway = "default-internet-gateway"`, or a Private Service Connect endpoint.',
        settings: [defaultRouteSwitch(network)],
      };
}

/** A NAT serves as well as the subnet's switch, and an endpoint as well as a route. */
export function googleAccessHop(client: Resource, workload: Workload | undefined, use: Use): Hop | undefined {
  const { subnet, network } = workload ?? {};
  if (!subnet || !network) return undefined;
  const part = "Google's APIs";
  const off = withoutGoogleAccess(subnet);
  const cause = `It has no public address, no NAT covers it, and ${named(subnet)} has Private Google Access off.`;
  const stopped = withoutRoute(network, use) ?? denied(network, use);
  const lack = stopped ?? (off && isIsolated(network, workload) ? { ...off, cause } : undefined);
  if (!lack) return { state: off ? "unknown" : "open", part };
  // Where only a module's default says off, a cluster works until the next apply.
  const isByModule = subnet.outerCall !== undefined || isLeftToModule(subnet.get(SWITCH));
  const need =
    (network.isExported && !use.isAtBoot) || (!stopped && isByModule && hasCluster(subnet)) ? undefined : use.need();
  return {
    state: need ? "blocked" : "unknown",
    part,
    flaw: {
      ...lack,
      severity: "warning",
      consequence: `${client.label} cannot reach Google's APIs${need ? ", which it needs" : ""}.`,
      settings: [need ?? [], lack.settings].flat(),
    },
  };
}

/** These have a hop of their own. */
const CLIENTS = /^google_(compute_instance|container_cluster|notebooks_|workbench_|dataflow_|dataproc_)/;

/** For a subnet whose clients we do not see. That the switch was on shows that they call Google. */
export function subnetAccessHop(subnet: Resource): Hop | undefined {
  const part = "Google's APIs";
  if (subnet.get(SWITCH).isOn()) return { state: "open", part };
  const off = subnet.isReferredTo(CLIENTS) ? undefined : withoutGoogleAccess(subnet);
  if (!off || allOf(subnet, NAT).length > 0 || isBesideUnreadModule(subnet)) return undefined;
  const consequence = `What runs in ${named(subnet)} without a public address cannot reach Google's APIs.`;
  const cause = "Private Google Access is off, and this code has no NAT.";
  return { state: "unknown", part, flaw: { ...off, severity: "warning", consequence, cause } };
}
