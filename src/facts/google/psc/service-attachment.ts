// A service of one's own, offered to other networks through Private Service Connect.
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Reason, ResourceFacts } from "../../../model/schema/facts.ts";
import { differ } from "../identity.ts";
import { named, namedBeside } from "../../../model/resources/labels.ts";
import { regionOf } from "../network/places.ts";
import { FOR_NAT } from "../network/subnets.ts";
import { RULE, SUBNET } from "../types.ts";

const source = "https://cloud.google.com/vpc/docs/configure-private-service-connect-producer";
export const ATTACHMENT = "google_compute_service_attachment";
export const PUBLISHED_SERVICES = "https://cloud.google.com/vpc/docs/about-vpc-hosted-services";

/** A bare name is looked up in the attachment's own region. */
function natSubnetIn(id: Setting): Resource | undefined {
  const subnet = id.referent(SUBNET);
  return subnet && differ(regionOf(subnet), regionOf(id.resource)) ? undefined : subnet;
}

function ordinarySubnet(attachment: Resource): Reason | undefined {
  for (const id of attachment.all("nat_subnets")) {
    const subnet = natSubnetIn(id);
    if (!subnet || subnet.get("purpose").is(FOR_NAT)) continue;
    return {
      cause: `Its NAT subnets need \`purpose = "${FOR_NAT}"\`, which ${named(subnet)} lacks.`,
      help: "Give it a subnet of its own with that purpose.",
      settings: [id, subnet.get("purpose")],
    };
  }
  return undefined;
}

function unfitTarget(attachment: Resource): Reason | undefined {
  const target = attachment.get("target_service");
  if (target.outline.includes("/serviceAttachments/")) {
    const help = "To connect to that service, make a forwarding rule with it as the `target`.";
    return {
      cause: "It publishes a load balancer of one's own, and is given another attachment.",
      help,
      settings: [target],
    };
  }
  const scheme = target.referent(RULE)?.get("load_balancing_scheme");
  if (!scheme || (scheme.isWritten && !scheme.text?.startsWith("EXTERNAL"))) return undefined;
  return {
    cause: `It can only publish an internal load balancer, and ${scheme.resource.label} is external${scheme.isWritten ? "" : " by default"}.`,
    help: "Give that an internal `load_balancing_scheme`.",
    settings: [scheme, target],
  };
}

function sharedSubnet(attachment: Resource): Reason | undefined {
  for (const id of attachment.all("nat_subnets")) {
    const users = natSubnetIn(id)?.referrers(ATTACHMENT, "nat_subnets[*]") ?? [];
    const first = users.find(
      (other) => other.address < attachment.address && !differ(regionOf(other), regionOf(attachment)),
    );
    if (!first) continue;
    return {
      cause: `A NAT subnet serves one attachment, and ${namedBeside(first, attachment)} has this one too.`,
      help: "Give each attachment a subnet of its own.",
      settings: [id, first.get("nat_subnets")],
    };
  }
  return undefined;
}

function awayFromTarget(attachment: Resource): Reason | undefined {
  const rule = attachment.get("target_service").referent(RULE);
  if (!rule || !differ(regionOf(attachment), regionOf(rule))) return undefined;
  return {
    cause: `It must be in the region of its load balancer, and ${rule.label} is in another.`,
    help: "Give both the same `region`.",
    settings: [attachment.get("region"), rule.get("region")],
  };
}

export const serviceAttachment: ResourceFacts[] = [
  {
    types: [ATTACHMENT],
    noun: "service attachment",
    source,
    conflicts: [
      { id: "subnet purpose", source, isUncertain: true, find: ordinarySubnet },
      { id: "external target", source, isUncertain: true, find: unfitTarget },
      { id: "shared subnet", source: PUBLISHED_SERVICES, find: sharedSubnet },
      { id: "other region", source, isUncertain: true, find: awayFromTarget },
    ],
  },
];
