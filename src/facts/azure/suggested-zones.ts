// The name of a zone that comes from elsewhere is not known, but what the code calls it often tells its service.
import type { Setting } from "../../model/resources/setting.ts";
import type { ZoneName } from "../../model/schema/facts.ts";
import { wordsOf } from "../../util/words.ts";
import { zoneNamedBy } from "./private-dns.ts";
import { zonesStartingWith } from "./zone-names.ts";

/** These stand for one service alone, and its zones start with them. */
const LABELS = "blob dfs file queue table vaultcore azurecr redis servicebus postgres mysql azurewebsites".split(" ");
const SYNONYMS = new Map([
  ["keyvault", "vaultcore"],
  ["acr", "azurecr"],
  ["postgresql", "postgres"],
]);

/** Such as `blob` of `var.zones["blob"].id`. What comes before it names a stack or a module. */
const lastNameIn = (symbol: string): string =>
  (symbol.match(/[a-z][\w-]*/gi) ?? []).findLast((name) => !/^((resource_)?ids?|value)$/.test(name)) ?? "";

function zonesSuggestedBy({ symbol, isSecret }: Setting): string[] {
  const words = isSecret ? [] : wordsOf(lastNameIn(symbol ?? "").replace(/key[_-]?vault/i, "keyvault"));
  // A name that joins two services, as `blob_and_dfs` does, suggests both.
  return words
    .map((word) => SYNONYMS.get(word) ?? word)
    .filter((label) => LABELS.includes(label))
    .flatMap(zonesStartingWith);
}

/** The zone that a service is registered in, with what the code's name for it suggests. */
export function registeringZone(setting: Setting): ZoneName {
  const zone = zoneNamedBy(setting);
  return zone.name === undefined ? { ...zone, suggested: zonesSuggestedBy(setting) } : zone;
}
