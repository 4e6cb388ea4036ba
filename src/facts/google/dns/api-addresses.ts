// The addresses that a private zone gives for Google's APIs have to be ones at which those answer, and that clients get to.
import { dnsName } from "../../../model/paths/dns.ts";
import { overlaps } from "../../../model/paths/ranges.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Hop } from "../../../model/schema/facts.ts";
import { named } from "../../../model/resources/labels.ts";
import { egressBanOf } from "../network/firewall.ts";
import { GLOBAL_ADDRESS, NETWORK, ZONE } from "../types.ts";

export const API_DOMAINS = ["googleapis.com", "pkg.dev", "run.app", "cloudfunctions.net", "gcr.io"];

function apiZoneOf(record: Resource): Resource | undefined {
  const zone = record.get("type").text === "A" ? record.get("managed_zone").referent(ZONE) : undefined;
  const name = `.${dnsName(zone?.get("dns_name"))}`;
  return API_DOMAINS.some((domain) => name.endsWith(`.${domain}`)) && zone?.get("visibility").is("private")
    ? zone
    : undefined;
}

/** `restricted.googleapis.com` has .4 to .7, and `private.googleapis.com` .8 to .11. */
const isNearMiss = ({ text }: Setting): boolean => /^199\.36\.153\.(?!([4-9]|1[01])$)\d+$/.test(text ?? "");

const isOfPeering = (value: Setting): boolean =>
  value.reads.length > 0 && value.referent(GLOBAL_ADDRESS)?.get("purpose").text === "VPC_PEERING";

export function deadAddressHop(record: Resource): Hop | undefined {
  const value = apiZoneOf(record) && record.all("rrdatas").find((each) => isNearMiss(each) || isOfPeering(each));
  if (!value) return undefined;
  return {
    state: "blocked",
    part: "address of the APIs",
    flaw: {
      severity: "warning",
      consequence: `${record.label} sends calls for Google's APIs to an address where nothing answers.`,
      cause: isNearMiss(value)
        ? `${value.shown ?? "One of its addresses"} is not among those of Private Google Access.`
        : "It gets the start of a range that is reserved for a peering, which serves only services such as Cloud SQL.",
      help: "Use `199.36.153.8` to `.11`, `199.36.153.4` to `.7`, or a Private Service Connect endpoint.",
      settings: [value],
    },
  };
}

const RANGES = { restricted: /^199\.36\.153\.[4-7]$/, private: /^199\.36\.153\.([89]|1[01])$/ };

/** The restricted addresses refuse the APIs that VPC Service Controls does not cover, and the private ones let them through. */
export function swappedAddressHop(record: Resource): Hop | undefined {
  const name = /^(private|restricted)\.googleapis\.com$/.exec(dnsName(record.get("name")) ?? "")?.[1];
  const other = name === "private" ? "restricted" : "private";
  const values = name && apiZoneOf(record) ? record.all("rrdatas") : [];
  if (values.length === 0 || !values.every(({ text = "" }) => RANGES[other].test(text))) return undefined;
  return {
    state: "blocked",
    part: "other addresses",
    flaw: {
      severity: "warning",
      consequence: `${record.label} sends the calls for \`${name}.googleapis.com\` to the addresses of \`${other}.googleapis.com\`.`,
      cause: "The two serve different APIs, and a route or firewall rule for the one does not cover the other.",
      help: "Use `199.36.153.8` to `.11` for `private`, and `199.36.153.4` to `.7` for `restricted`.",
      settings: values,
    },
  };
}

export function deniedAddressHop(record: Resource): Hop | undefined {
  const zone = apiZoneOf(record);
  const values = zone ? record.all("rrdatas") : [];
  if (!zone || values.length === 0 || values.some(({ text }) => text === undefined)) return undefined;
  const mayCover = (range: Setting): boolean => values.some((value) => overlaps(range, value) ?? true);
  const ban = zone
    .valuesAt("private_visibility_config.networks.network_url")
    .flatMap((url) => url.referent(NETWORK) ?? [])
    // The stacks that put clients into a network may each let their own out.
    .filter((network) => !network.isExported && !network.mayBeLookedUpBy(NETWORK))
    .map((network) => egressBanOf(network, mayCover))
    .find(Boolean);
  if (!ban) return undefined;
  return {
    state: "blocked",
    part: "address of the APIs",
    flaw: {
      severity: "warning",
      consequence: `Clients cannot reach the addresses that ${record.label} gives them for Google's APIs.`,
      cause: `All outgoing traffic is denied by ${named(ban, "firewall rule")}, and no rule before it lets port 443 out to those addresses.`,
      help: "Allow them in an egress rule with a lower `priority`.",
      settings: [...values, ban.get("deny")],
    },
  };
}
