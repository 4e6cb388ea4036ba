// The services whose endpoints Google makes by itself, which it only does where a connection policy allows it.
import { tooEarly } from "../../../model/paths/order.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import { rivalsBy } from "../../../model/resources/rivals.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Reason, ResourceFacts } from "../../../model/schema/facts.ts";
import { docs } from "../../shared.ts";
import { differ, identityOf, networkOf } from "../identity.ts";
import { namedBeside } from "../../../model/resources/labels.ts";
import { hasAllHere, mayBeIn, regionIn } from "../network/places.ts";
import { NETWORK, plain } from "../types.ts";

const POLICY = "google_network_connectivity_service_connection_policy";
const NEED = "Its endpoints are made through a service connection policy";

function needingPolicy(page: string, serviceClass: string, location: string, ...paths: string[]): ResourceFacts {
  const source = docs("google", page);
  const using =
    (find: (setting: Setting, network: Resource, policies: Resource[]) => Reason | undefined) =>
    (service: Resource): Reason | undefined => {
      const [setting] = paths.flatMap((path) => service.valuesAt(path));
      const network = setting?.referent(NETWORK);
      const fits = (policy: Resource): boolean =>
        !differ(policy.get("service_class").text, serviceClass) &&
        !differ(regionIn(policy.get("location")), regionIn(service.get(location)));
      return setting && network && find(setting, network, mayBeIn(network, POLICY).filter(fits));
    };
  const withoutPolicy = using((setting, network, policies) =>
    policies.length === 0 && hasAllHere(network, POLICY)
      ? {
          cause: `${NEED}, and ${network.label} has none for \`${serviceClass}\` in its region.`,
          help: `Add a \`${POLICY}\` of that class, and wait for it with \`depends_on\`.`,
          settings: [setting],
        }
      : undefined,
  );
  const beforePolicy = using((setting, _, policies) =>
    policies.every(networkOf) ? tooEarly(setting, policies, NEED) : undefined,
  );
  return {
    types: [`google_${page}`],
    noun: "cache",
    source,
    conflicts: [
      { id: "no policy", source, isUncertain: true, find: withoutPolicy },
      { id: "before policy", source, isUncertain: true, find: beforePolicy },
    ],
  };
}

const rivalsOf = rivalsBy(POLICY, "network, region and class", (policy) => {
  const parts = [
    identityOf(policy.get("network")),
    ...["location", "service_class"].map((name) => policy.get(name).text),
  ];
  return parts.includes(undefined) ? undefined : parts.join(" ");
});

function secondPolicy(policy: Resource): Reason | undefined {
  const [rival] = rivalsOf(policy);
  return (
    rival && {
      cause: `A network has one policy for a class of service in a region, and ${namedBeside(rival, policy)} is that one.`,
      help: "Make the policy once, for all the services that need it.",
      settings: [policy.get("service_class"), rival.get("service_class")],
    }
  );
}

const policy = plain(POLICY.slice("google_".length), "connection policy");

export const policyServices: ResourceFacts[] = [
  { ...policy, conflicts: [{ id: "second policy", source: policy.source, isUncertain: true, find: secondPolicy }] },
  needingPolicy("redis_cluster", "gcp-memorystore-redis", "region", "psc_configs.network"),
  needingPolicy(
    "memorystore_instance",
    "gcp-memorystore",
    "location",
    "desired_auto_created_endpoints.network",
    "desired_psc_auto_connections.network",
  ),
];
