// A private zone serves a VPC of another account in two steps: its owner allows that, and the VPC's owner associates them.
import { tooEarly } from "../../../model/paths/order.ts";
import { exactSymbolOf } from "../../../model/resources/exact-symbol.ts";
import { providerConfigurationOf } from "../../../model/resources/provider-configuration.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Conflict, Hop, Reason } from "../../../model/schema/facts.ts";
import { misreferences } from "../../references.ts";
import { allOf, docs } from "../../shared.ts";
import { VPC, ZONE } from "../types.ts";

export const AUTHORIZATION = "aws_route53_vpc_association_authorization";
const source = docs("aws", "route53_vpc_association_authorization");

const authorizationsOf = (association: Resource): Resource[] =>
  allOf(association, AUTHORIZATION).filter((each) =>
    ["zone_id", "vpc_id"].every((name) => {
      const [own, its] = [association.get(name), each.get(name)];
      const zone = own.referent(ZONE);
      return zone ? zone.is(its.referent(ZONE)) : own.symbol !== undefined && own.symbol === its.symbol;
    }),
  );

const providerOf = (resource: Resource | undefined): string | undefined =>
  resource && providerConfigurationOf(resource)?.name;

function byZoneOwner(association: Resource): Reason | undefined {
  const [authorization] = authorizationsOf(association);
  const vpc = authorization && association.get("vpc_id").referent(VPC, `data.${VPC}`);
  const [own, ofZone, ofVpc] = [association, authorization, vpc].map(providerOf);
  // The providers may differ only in their regions.
  if (association.get("vpc_region").isWritten) return undefined;
  if (!vpc || !own || !ofVpc || own !== ofZone || own === ofVpc) return undefined;
  return {
    cause: `Only the account of ${vpc.label} can use the authorization, and this has the provider of the zone.`,
    help: "Give it the provider of the VPC.",
    settings: [association.get("vpc_id")],
  };
}

function beforeAuthorization(association: Resource): Reason | undefined {
  const authorizations = authorizationsOf(association).filter((each) => providerOf(each) !== providerOf(association));
  return tooEarly(association.get("vpc_id"), authorizations, "The owner of the zone must allow the association first");
}

/** The `vpc` block of the zone that has the same VPC as this association or authorization. */
function inlineTwinOf(resource: Resource): Setting | undefined {
  const symbol = exactSymbolOf(resource.get("vpc_id"));
  const listed = resource.get("zone_id").referent(ZONE)?.valuesAt("vpc.vpc_id");
  return listed?.find((each) => symbol !== undefined && exactSymbolOf(each) === symbol);
}

export const isListedInZone = (resource: Resource): boolean => inlineTwinOf(resource) !== undefined;

function alreadyAssociated(association: Resource): Reason | undefined {
  const [zone, id] = [association.get("zone_id").referent(ZONE), association.get("vpc_id")];
  // Without `ignore_changes`, the two also undo each other, which another rule reports.
  if (!zone?.get("vpc").isIgnored || association.previous || association.isImported) return undefined;
  const inline = inlineTwinOf(association);
  return (
    inline && {
      cause: `${zone.label} is made with that VPC already, and AWS refuses a second association.`,
      help: "Remove the association.",
      settings: [id, inline],
    }
  );
}

export const associationConflicts: readonly Conflict[] = [
  // Two providers may be for one account.
  { id: "provider", source, isUncertain: true, find: byZoneOwner },
  { id: "before authorization", source, isUncertain: true, find: beforeAuthorization },
  { id: "associated already", source, isUncertain: true, find: alreadyAssociated },
  misreferences(source, ["vpc_id", VPC, "id"]),
];

/** A zone that ignores its list, with no association beside it, leaves those to other code. */
export function foreignAssociationsHop(zone: Resource): Hop | undefined {
  const [blocks, part] = [zone.get("vpc"), "foreign associations"];
  if (blocks.isEmpty || zone.isReferredTo(/^aws_route53_(zone_association|vpc_association_authorization)$/))
    return undefined;
  if (blocks.isIgnored) return { state: "open", part };
  // Further blocks may take those associations over.
  if (blocks.each.length !== zone.previous?.all("vpc").length) return undefined;
  const flaw = {
    severity: "warning",
    consequence: `Each apply takes ${zone.label} away from the VPCs that other code associated with it.`,
    cause: "Its `ignore_changes` no longer covers `vpc`.",
    help: "Keep `vpc` there.",
    settings: [blocks],
  } as const;
  return { state: "unknown", part, flaw };
}
