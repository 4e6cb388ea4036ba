// Inline rules and routes remove, at each apply, those that separate resources made.
import { filterOf } from "../../../model/paths/filters.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Claim } from "../../../model/schema/facts.ts";
import { ELBS } from "../calls/relays.ts";
import { inlineClaim } from "../owners.ts";
import { ROUTE } from "../routes.ts";
import { isOutward, separateRulesOf } from "../security-groups.ts";
import { separateEntriesOf } from "./access-lists.ts";

const PRIVATE_SERVICES =
  /^aws_(vpc_endpoint|db_|rds_|docdb_|neptune_|redshift|elasticache_|memorydb_|efs_|opensearch_|elasticsearch_|msk_|mq_|eks_cluster|route53_resolver_)/;

const guardsInternalBalancer = (group: Resource): boolean =>
  ELBS.some((type) =>
    group.referrers(type, "security_groups[*]").some((balancer) => balancer.get("internal").text === "true"),
  );

/** That of a private service, or of the clients of one. Other groups are none of our business. */
export const isOnPrivatePath = (group: Resource): boolean =>
  group.isReferredTo(PRIVATE_SERVICES) ||
  guardsInternalBalancer(group) ||
  (filterOf(group)?.rules ?? []).some(
    ({ direction, groups }) =>
      direction === "out" && groups.some(({ resource }) => resource?.isReferredTo(PRIVATE_SERVICES)),
  );

function claimOf(owner: Resource, argument: string, what: string, rivals: () => Resource[]): Claim {
  const help = `Move the \`${argument}\` blocks to resources of their own.`;
  return {
    ...inlineClaim(owner, { argument, what, help, valuesIn: () => [] }),
    rivals: () => (owner.get(argument).isWritten ? rivals().map(({ whole }) => ({ setting: whole })) : []),
  };
}

const ruleClaims = (owner: Resource, rules: () => Resource[], isEgress: (rule: Resource) => boolean): Claim[] =>
  ["ingress", "egress"].map((way) =>
    claimOf(owner, way, `${way} rules`, () => rules().filter((rule) => isEgress(rule) === (way === "egress"))),
  );

export const groupClaims = (group: Resource): Claim[] =>
  ruleClaims(group, () => separateRulesOf(group).filter(() => isOnPrivatePath(group)), isOutward);

export const accessListClaims = (list: Resource): Claim[] =>
  ruleClaims(
    list,
    () => separateEntriesOf(list),
    (rule) => rule.get("egress").isOn(),
  );

export const tableClaims = (table: Resource): Claim[] => [
  claimOf(table, "route", "routes", () => table.referrers(ROUTE, "route_table_id")),
];
