// Finds private endpoints, and the clients that may use them.
import type { Deployment } from "../deployment.ts";
import { UNKNOWN_KEY, type Relation } from "../resources/model.ts";
import type { Resource } from "../resources/resource.ts";
import type { Client, Entrance, Flaw, Named } from "../schema/facts.ts";
import { exposureOf } from "./exposure.ts";

export const entranceOf = (resource: Resource | undefined): Entrance | undefined =>
  resource?.facts.entrance?.(resource);

export const clientOf = (resource: Resource): Client | undefined => resource.facts.client?.(resource);

/** Whether it is sure to fail without one of these services. */
export const failsWithout = (client: Client | undefined, parts: readonly (string | undefined)[]): boolean =>
  !client?.isIdle &&
  parts.some(
    (part) => client?.needs?.some((each) => each === part) && !client.mayDoWithout?.some((each) => each === part),
  );

/** Whether it needs a service that has an endpoint, or is permitted to call it. */
export const isSetUpFor = (client: Client | undefined, part: string | undefined): boolean =>
  part !== undefined && (client?.needs?.includes(part) === true || client?.mayCall?.includes(part) === true);

/** By their scope. That of a service which is created here is the service's id. */
export const ENTRANCES: Relation = {
  name: "entrances",
  applies: (_, facts) => facts.entrance !== undefined,
  keysOf(resource) {
    const entrance = entranceOf(resource);
    return entrance ? [entrance.scope ?? UNKNOWN_KEY] : [];
  },
};

/** By their network. */
export const CLIENTS: Relation = {
  name: "clients",
  applies: (_, facts) => facts.client !== undefined,
  keysOf: (resource) => [clientOf(resource)?.network?.key ?? []].flat(),
};

export const clientsIn = ({ model }: Resource, network: Named | undefined): Resource[] =>
  network ? model.find(CLIENTS, network.key) : [];

/** The one to name among several clients that suffer alike: one that the change adds, if it does. */
export const newestOf = (clients: readonly Resource[]): Resource | undefined =>
  (clients.length > 1 ? clients.find(({ isNew }) => isNew) : undefined) ?? clients[0];

/** Of the clients that are cut off from a service, those that suffer most, and the one to name. */
export function worstOff(
  clients: readonly Resource[],
  part: string | undefined,
): { stopped: Resource; stops: readonly Resource[]; severity: Flaw["severity"] } | undefined {
  const failing = clients.filter((each) => failsWithout(clientOf(each), [part]));
  const stops = failing.length > 0 ? failing : clients;
  const stopped = newestOf(stops);
  return stopped && { stopped, stops, severity: failing.length > 0 ? "error" : "warning" };
}

/** For a fault that shows only once something calls. An example often shows a setting, and has nothing that does. */
export const severityForCallers = (
  service: Resource,
  network: Named | undefined,
  deployment: Deployment,
): Flaw["severity"] => (deployment.isSample && clientsIn(service, network).length === 0 ? "notice" : "warning");

/** The clients, in any network, whose block refers to this resource. */
export function clientsReferringTo(target: Resource): Resource[] {
  const { model } = target;
  // Every use is taken to be possible where the references cannot be followed, which proves none.
  if (target.isForeign || !target.block) return [];
  return model
    .refsWhere(CLIENTS.applies)
    .flatMap((ref) => model.resolve(ref) ?? [])
    .filter(({ block, blockAddress }) =>
      target.hasUse({ name: `use by ${blockAddress}`, by: (site) => site.block === block }),
    );
}

/** Whether the service is closed, and this endpoint is its only one for that part. */
export function isOnlyWayIn(endpoint: Resource): boolean {
  const { service, part } = entranceOf(endpoint) ?? {};
  if (!service || service.isLookup || exposureOf(service)?.level !== "closed") return false;
  return endpoint.model
    .find(ENTRANCES, service.id)
    .every((each) => each.is(endpoint) || entranceOf(each)?.part !== part);
}

/** The other endpoints for the same part of the same service, in the same network. */
export function twinsOf(endpoint: Resource): Resource[] {
  const { scope, part, network } = entranceOf(endpoint) ?? {};
  const all = scope === undefined || part === undefined || !network ? [] : endpoint.model.find(ENTRANCES, scope);
  return all.filter((other) => {
    const entrance = other.is(endpoint) ? undefined : entranceOf(other);
    return entrance?.part === part && entrance?.network?.key === network?.key;
  });
}
