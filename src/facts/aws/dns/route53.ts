import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { DnsRecord, Flaw, Hop, ResourceFacts, Zone } from "../../../model/schema/facts.ts";
import { secondRecord } from "../../records.ts";
import { allOf, docs, recordIn } from "../../shared.ts";
import { inlineClaim, separateOwner } from "../owners.ts";
import { VPC, ZONE } from "../types.ts";
import { dnsOffIn } from "../vpc.ts";
import { aliasConflict } from "./aliases.ts";
import { associationConflicts, AUTHORIZATION, foreignAssociationsHop, isListedInZone } from "./sharing.ts";
import { NEVER_PUBLIC, publicLookup, readersHop } from "./visibility.ts";

const ASSOCIATION = "aws_route53_zone_association";

/** With `*` for what is not known, which is most often the region. */
function nameUnderAws({ outline }: Setting): string | undefined {
  return /^(.+\.amazonaws\.com)\.?$/.exec(outline.toLowerCase())?.[1];
}

function meantToBePrivate(zone: Resource): Flaw | undefined {
  const isAssociated = [ASSOCIATION, AUTHORIZATION].some((type) => zone.referrers(type, "zone_id").length > 0);
  const isCertain = isAssociated || nameUnderAws(zone.get("name")) !== undefined;
  const blocks = zone.get("vpc");
  if (!isCertain && (!NEVER_PUBLIC.test(zone.get("name").outline) || blocks.comesFromDefault || blocks.isIgnored))
    return undefined;
  return {
    severity: isCertain ? "error" : "warning",
    consequence: isAssociated
      ? `AWS refuses to associate ${zone.label} with a VPC.`
      : `No VPC will use the records in ${zone.label}.`,
    cause: "It has no `vpc` block, which makes it a public zone.",
    help: "Add a `vpc` block.",
    settings: [blocks],
  };
}

/** `vpc_id` is how the provider spelt it before version 2. */
const hasNoVpc = (zone: Resource): boolean => zone.get("vpc").isEmpty && !zone.get("vpc_id").isWritten;

function noLongerPrivate(zone: Resource): Flaw | undefined {
  const [{ previous }, blocks] = [zone, zone.get("vpc")];
  if (!previous || hasNoVpc(previous) || blocks.isIgnored) return undefined;
  return {
    severity: "warning",
    consequence: `No VPC will use the records in ${zone.label}.`,
    cause: "It loses its last `vpc` block. AWS refuses that for a private zone, and a new one would be public.",
    help: "Keep a `vpc` block.",
    settings: [blocks],
  };
}

function zoneOf(zone: Resource): Zone {
  const name = zone.get("name");
  if (zone.isLookup) return { name, visibility: zone.get("private_zone").isOn() ? "private" : undefined };
  return hasNoVpc(zone)
    ? { name, visibility: "public", unseen: () => meantToBePrivate(zone) ?? noLongerPrivate(zone) }
    : { name, visibility: "private" };
}

/** The clients of these services call a name below the service's own, which starts with an account or an API. */
function wildcardHop(zone: Resource): Hop | undefined {
  const name = zone.get("name");
  if (!/^(dkr\.ecr|execute-api)\./.test(nameUnderAws(name) ?? "")) return undefined;
  const records = zone.referrers("aws_route53_record", "zone_id");
  const isApex = (record: Resource): boolean =>
    record.get("name").text === "" || record.get("name").symbol === name.symbol;
  if (records.length === 0 || !records.every(isApex) || zone.goesToUnreadModule) return { state: "unknown" };
  const flaw: Flaw = {
    severity: "warning",
    consequence: `The names that clients call will not resolve in the VPCs of ${zone.label}.`,
    cause: "They lie below the zone's name, and it has a record only for that name itself.",
    help: "Add a record for `*` with the same target.",
    settings: [name, ...records.map((record) => record.get("name"))],
  };
  return { state: "blocked", flaw };
}

/** Clients that give a stream by its ARN call a name that starts with its account. */
const KINESIS_ZONES = ["data-kinesis", "control-kinesis"];

/** https://github.com/aws-samples/hub-and-spoke-with-shared-services-vpc-terraform/issues/1 */
function kinesisHop(zone: Resource): Hop | undefined {
  const name = zone.get("name");
  if (!nameUnderAws(name)?.startsWith("kinesis.")) return undefined;
  const names = allOf(zone, zone.type).map((each) => each.get("name").outline);
  const mayBeThere = (wanted: string): boolean => names.some((each) => each.includes(wanted) || each.startsWith("*"));
  const missing = KINESIS_ZONES.filter((wanted) => !mayBeThere(wanted));
  if (missing.length === 0) return { state: "open", part: "kinesis" };
  const flaw: Flaw = {
    severity: "warning",
    consequence: `Calls that name a stream by its ARN bypass the endpoint in ${zone.label}.`,
    cause: `They go to names under ${missing.map((each) => `\`${each}.<region>.amazonaws.com\``).join(" and ")}.`,
    help: "Add a zone for each, with a record for `*`.",
    settings: [name],
  };
  return { state: "blocked", part: "kinesis", flaw };
}

function dnsOff(zone: Resource): Flaw | undefined {
  const flaw = { severity: "notice", consequence: `The names in ${zone.label} may not resolve.` } as const;
  return zone
    .all("vpc")
    .map((block) => dnsOffIn(block.get("vpc_id").referent(VPC), block, flaw))
    .find(Boolean);
}

/** https://github.com/hashicorp/terraform-provider-aws/pull/7589 */
function namespaceDnsOff(namespace: Resource): Flaw | undefined {
  // Service Connect resolves its names without DNS.
  const isOnlyForConnect =
    namespace.isReferredTo(/^aws_ecs_/, /^service_connect/) &&
    !namespace.isReferredTo(/^aws_service_discovery_service$/);
  if (isOnlyForConnect) return undefined;
  const vpc = namespace.get("vpc");
  return dnsOffIn(vpc.referent(VPC), vpc, {
    severity: "warning",
    consequence: `The names in ${namespace.label} will not resolve.`,
  });
}

const LIST_OF_VPCS = { target: ZONE, by: "zone_id", argument: "vpc", value: "vpc_id" };
const authorization = separateOwner(AUTHORIZATION, LIST_OF_VPCS);
const common = { noun: "zone", source: docs("aws", "route53_zone"), zone: zoneOf };

export const route53: ResourceFacts[] = [
  {
    ...common,
    types: [ZONE],
    hops: [
      { kind: "sibling", find: wildcardHop },
      { kind: "sibling", find: kinesisHop },
      { kind: "zone", find: foreignAssociationsHop, needsBase: true },
    ],
    clashWithOtherInputs: "notice",
    claims: (zone) => [
      inlineClaim(zone, {
        argument: "vpc",
        what: "list of VPCs",
        help: "Add `vpc` to the zone's `ignore_changes`, since a private zone needs one `vpc` block.",
        canIgnore: true,
        valuesIn: (blocks) => blocks.each.map((block) => block.get("vpc_id")),
      }),
    ],
    pitfalls: [{ kind: "names blocked", find: dnsOff }],
  },
  { ...common, types: [`data.${ZONE}`], conflicts: [publicLookup] },
  {
    types: ["aws_service_discovery_private_dns_namespace"],
    noun: "namespace",
    source: docs("aws", "service_discovery_private_dns_namespace"),
    pitfalls: [{ kind: "names blocked", find: namespaceDnsOff }],
  },
  { ...separateOwner(ASSOCIATION, LIST_OF_VPCS), conflicts: associationConflicts },
  // It is there for an association that another account makes, which lasts only if the zone lists that VPC too.
  {
    ...authorization,
    manages: (resource) => (isListedInZone(resource) ? [] : (authorization.manages?.(resource) ?? [])),
  },
  {
    types: ["aws_route53_record"],
    noun: "record",
    source: docs("aws", "route53_record"),
    watched: ["records", "alias.name"],
    conflicts: [
      aliasConflict,
      secondRecord("aws_route53_record", docs("aws", "route53_record"), "zone_id", [
        "set_identifier",
        "allow_overwrite",
      ]),
    ],
    hops: [{ kind: "zone", find: readersHop }],
    record(record: Resource): DnsRecord {
      const zone = record.get("zone_id").referent(ZONE, `data.${ZONE}`);
      const plain = recordIn(zone, record, "records");
      return { ...plain, zoneName: plain.zoneName ?? (zone && nameUnderAws(zone.get("name"))) };
    },
  },
];
