// The internal addresses and ranges that Google refuses to reserve.
import { overlaps } from "../../../model/paths/ranges.ts";
import { setTo } from "../../../model/remedies/remedies.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Conflict, Reason } from "../../../model/schema/facts.ts";
import { docs } from "../../shared.ts";
import { areApart, areOtherProjects, hostProjectOf, projectOf } from "../identity.ts";
import { named } from "../../../model/resources/labels.ts";
import { ADDRESS, CONNECTION, GLOBAL_ADDRESS, GLOBAL_RULE, NETWORK, RULE, SUBNET } from "../types.ts";
import { placementConflicts, subnetIn } from "./placement.ts";
import { rangeInUse } from "./ranges.ts";
import { FOR_NAT } from "./subnets.ts";
import { rangesOfSubnet } from "./places.ts";

const source = docs("google", "compute_address");
const INTERNAL_PURPOSES = ["VPC_PEERING", "GCE_ENDPOINT", "SHARED_LOADBALANCER_VIP", "PRIVATE_SERVICE_CONNECT"];

/** An endpoint or a connection reports what is wrong with its own address. */
const isJudgedByUser = (reserved: Resource): boolean =>
  reserved.referrers(CONNECTION, "reserved_peering_ranges[*]").length > 0 ||
  [RULE, GLOBAL_RULE].some((type) => reserved.referrers(type, "ip_address").length > 0);

function externalByMistake(reserved: Resource): Reason | undefined {
  const [type, purpose, subnet] = [reserved.get("address_type"), reserved.get("purpose"), reserved.get("subnetwork")];
  if (type.isWritten && type.text !== "EXTERNAL") return undefined;
  const sign = INTERNAL_PURPOSES.includes(purpose.text ?? "") ? purpose : subnet.referent(SUBNET) && subnet;
  if (!sign || reserved.get("ip_version").is("IPV6") || isJudgedByUser(reserved)) return undefined;
  return {
    cause: `Its ${sign.name} is only for an internal address, and it is external${type.isWritten ? "" : " by default"}.`,
    help: 'Set `address_type = "INTERNAL"`.',
    settings: [sign, type],
    fixes: [setTo(type, '"INTERNAL"')],
  };
}

function outsideSubnet(reserved: Resource): Reason | undefined {
  const address = reserved.get("address");
  const subnet = address.text ? subnetIn({ subnet: reserved.get("subnetwork") }) : undefined;
  const ranges = subnet ? rangesOfSubnet(subnet) : [];
  if (!subnet || address.text?.includes(":") || ranges.some((range) => overlaps(range, address) ?? true))
    return undefined;
  return {
    cause: `Its address is outside the range of ${named(subnet)}.`,
    help: "Choose one inside that range, or leave `address` out.",
    settings: [address, subnet.get("ip_cidr_range")],
  };
}

function outsideProjectOfPath(reserved: Resource): Reason | undefined {
  const network = reserved.get("network");
  if (!areOtherProjects(projectOf(reserved), hostProjectOf(network))) return undefined;
  return {
    cause: "It must be reserved in the project of its network, and the path in `network` names another.",
    help: "Give it that `project`.",
    settings: [network, reserved.get("project")],
  };
}

function outsideHostProject(reserved: Resource): Reason | undefined {
  const [setting, project] = [reserved.get("network"), reserved.get("project")];
  const network = setting.reads.length > 0 ? setting.referent(NETWORK, `data.${NETWORK}`) : undefined;
  if (!network) return outsideProjectOfPath(reserved);
  // A bare name is looked up in the project of the address.
  if (setting.symbol === network.get("name").symbol) return undefined;
  const theirs = network.get("project");
  if (!areApart(project, theirs)) return undefined;
  return {
    cause: `It must be reserved in the project of its network, and ${named(network)} has another \`project\`.`,
    help: "Give both the same `project`.",
    settings: [reserved.get("address_type"), project, theirs],
  };
}

export const addressConflicts: readonly Conflict[] = [
  {
    id: "external",
    source: "https://github.com/hashicorp/terraform-provider-google/pull/9649",
    find: externalByMistake,
  },
  { id: "outside subnet", source, find: outsideSubnet },
  {
    id: "range in use",
    source: docs("google", "compute_global_address"),
    isUncertain: true,
    find: (reserved) => (reserved.type === GLOBAL_ADDRESS ? rangeInUse(reserved) : undefined),
  },
  {
    id: "other project",
    source: docs("google", "compute_global_address"),
    isUncertain: true,
    blamesModuleFor: ["constant"],
    find: outsideHostProject,
  },
  ...placementConflicts(source, (reserved) => {
    const subnet = reserved.get("subnetwork");
    const isForNat = subnet.referent(SUBNET)?.get("purpose").text === FOR_NAT;
    const takesNoAddress = isForNat && isJudgedByUser(reserved);
    return reserved.type === ADDRESS ? [{ subnet, location: reserved.get("region"), takesNoAddress }] : [];
  }),
];
