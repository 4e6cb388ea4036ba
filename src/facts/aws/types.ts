// The types that many facts refer to. They stand apart, so that those facts need not import each other.
import { namedBy } from "../../model/paths/named.ts";
import { providerConfigurationOf } from "../../model/resources/provider-configuration.ts";
import type { Resource } from "../../model/resources/resource.ts";
import type { Setting } from "../../model/resources/setting.ts";
import type { Named, Reason } from "../../model/schema/facts.ts";

export const VPC = "aws_vpc";
export const SUBNET = "aws_subnet";
export const NAT = "aws_nat_gateway";
export const TRANSIT_GATEWAY = "aws_ec2_transit_gateway";
export const ZONE = "aws_route53_zone";

export const vpcNamedBy = (setting: Setting | undefined): Named | undefined => namedBy(setting, VPC, `data.${VPC}`);

export const subnetNamedBy = (setting: Setting): Named | undefined => namedBy(setting, SUBNET, `data.${SUBNET}`);

/** Undefined where it is not known, is a placeholder such as `AWS-REGION`, or the resource has a `region` of its own. */
export function regionOfProvider(resource: Resource): string | undefined {
  const region = resource.get("region").isWritten ? undefined : resource.providerArgument("region");
  return /^[a-z]{2,4}(-[a-z]+)+-\d+$/.test(region ?? "") ? region : undefined;
}

/** For a finding that rests on the regions of these resources' providers, which a variable's default may have set. */
export const regionEvidenceOf = (...resources: Resource[]): Reason["evidence"] =>
  resources.flatMap((each) => providerConfigurationOf(each) ?? []).map((each) => ({ trace: each.traceOf("region") }));
