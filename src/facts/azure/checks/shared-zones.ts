// Endpoints that are given one and the same zone, whose name is not known, and whose services have none in common.
import { exactSymbolOf } from "../../../model/resources/exact-symbol.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import { rivalsBy } from "../../../model/resources/rivals.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Hop } from "../../../model/schema/facts.ts";
import { namedBeside } from "../../../model/resources/labels.ts";
import { zoneNamedBy } from "../private-dns.ts";
import { rightZones } from "../private-endpoint-addresses.ts";
import { zoneGroup } from "../zone-group.ts";
import { COMMERCIAL_ZONES } from "../zone-names.ts";
import type { Check } from "./check.ts";

function onlyZoneOf(endpoint: Resource): Setting | undefined {
  const list = zoneGroup(endpoint).get("private_dns_zone_ids");
  const [zone, other] = list.value.kind === "list" && !list.value.sample ? list.each : [];
  return zone && !other && zone.text === undefined && zoneNamedBy(zone).name === undefined ? zone : undefined;
}

const sharersOf = rivalsBy("azurerm_private_endpoint", "unknown zone", (endpoint) => {
  const zone = onlyZoneOf(endpoint);
  return zone && exactSymbolOf(zone);
});

const fittingZones = (endpoint: Resource): string[] => {
  const zones = rightZones(endpoint);
  return COMMERCIAL_ZONES.filter((name) => zones?.accepts(name));
};

function sharedZoneHop(endpoint: Resource): Hop | undefined {
  const zone = onlyZoneOf(endpoint);
  const sharers = zone ? sharersOf(endpoint) : [];
  const own = sharers.length > 0 ? fittingZones(endpoint) : [];
  const other = sharers.find((each) => {
    const theirs = fittingZones(each);
    return own.length > 0 && theirs.length > 0 && !theirs.some((name) => own.includes(name));
  });
  if (!zone || !other) return undefined;
  const flaw = {
    severity: "warning",
    consequence: `One of ${endpoint.label} and ${namedBeside(other, endpoint)} will not be found by name.`,
    cause: `Both are given the same zone, and one needs \`${own[0]}\` while the other needs \`${fittingZones(other)[0]}\`.`,
    help: "Give each the zone of its own service.",
    settings: [zone],
  } as const;
  return { state: "blocked", part: "shared zone", flaw };
}

export const sharedZoneChecks: readonly Check[] = [["private_endpoint", { kind: "name", find: sharedZoneHop }]];
