// Whether the endpoint is anywhere, and whether the endpoints that go with it are there too.
import type { Deployment } from "../../deployment.ts";
import { UNKNOWN_KEY } from "../../resources/model.ts";
import type { Resource } from "../../resources/resource.ts";
import type { Hop } from "../../schema/facts.ts";
import { entranceOf, ENTRANCES, severityForCallers } from "../entrances.ts";
import { anySubnetOf, isBare } from "../subnets.ts";
import { isIsolated } from "./egress.ts";

/** Inputs that make no subnet do not excuse an endpoint that could take none. */
const declaresSubnets = ({ model }: Resource): boolean =>
  [...model.inventory.types.values()].some(({ subnet }) => subnet);

export function subnetHop(endpoint: Resource, deployment: Deployment): Hop | undefined {
  const entrance = entranceOf(endpoint);
  const subnets = entrance?.subnets;
  if (!entrance || !subnets) return undefined;
  const { items, setting, mayGrow } = subnets;
  if (items.length > 0) return { state: "open", by: items.map((item) => item.setting.resource) };
  if (setting.isIgnored) return { state: "unknown" };
  return {
    state:
      mayGrow || (isBare(entrance.network) && (setting.isWritten || !declaresSubnets(endpoint)))
        ? "unknown"
        : "blocked",
    flaw: {
      severity: severityForCallers(endpoint, entrance.network, deployment),
      consequence: `Nothing can reach ${entrance.leadsTo} through ${endpoint.label}.`,
      cause: "The endpoint is in no subnet, so it has no address.",
      help: `List its subnets in ${setting.name}.`,
      settings: [setting],
      presumes: setting.isWritten ? [anySubnetOf(entrance.network)] : [],
    },
  };
}

export function siblingHops(endpoint: Resource): Hop[] {
  const { scope, siblings = [] } = entranceOf(endpoint) ?? {};
  if (siblings.length === 0 || scope === undefined) return [];
  const { model } = endpoint;
  const [near, doubtful] = [model.find(ENTRANCES, scope), model.find(ENTRANCES, UNKNOWN_KEY)];
  return siblings.map(({ part, flaw: flawOf }): Hop => {
    const sibling = near.find((each) => entranceOf(each)?.part === part);
    if (sibling) return { state: "open", part, by: [sibling] };
    const mayBeThere = [...near, ...doubtful].some((each) => (entranceOf(each)?.part ?? part) === part);
    const flaw = mayBeThere ? undefined : flawOf();
    return { state: flaw && !flaw.mayBeSupplied ? "blocked" : "unknown", part, flaw };
  });
}

/** For a network: one hop for each service of the cloud that it has, or had, an endpoint for. */
export function networkHops(network: Resource): Hop[] {
  const partsOf = (side: Resource | undefined): Map<string | undefined, Resource> =>
    new Map(side?.model.find(ENTRANCES, side.id).map((each) => [entranceOf(each)?.part, each]));
  const now = partsOf(network);
  const gone = [...partsOf(network.previous)].filter(([part]) => part !== undefined && !now.has(part));
  const isCut = gone.length > 0 && !now.has(undefined) && isIsolated(network);
  return [
    ...[...now].map(([part, endpoint]): Hop => ({ state: "open", part, by: [endpoint] })),
    ...(isCut ? gone : []).map(([part, endpoint]): Hop => {
      const service = entranceOf(endpoint)?.leadsTo ?? "the service";
      return {
        state: "unknown",
        part,
        flaw: {
          severity: "warning",
          consequence: `Private clients in ${network.label} cannot reach ${service}.`,
          cause: "The network has no endpoint for it, and no NAT or other way out.",
          help: "Keep the endpoint, unless nothing there calls that service any more.",
          settings: [network.whole],
        },
      };
    }),
  ];
}
