// Two address records for one name, as when a copied block keeps it.
import { restsOnRootDefault } from "../evaluate/values/provenance.ts";
import { termOf } from "../model/remedies/remedies.ts";
import { exactSymbolOf } from "../model/resources/exact-symbol.ts";
import { rivalsBy } from "../model/resources/rivals.ts";
import type { Conflict } from "../model/schema/facts.ts";
import { namedBeside } from "../model/resources/labels.ts";

/** `zone` is the argument that names the zone. With one of `apart` written, several records may share a name. */
export function secondRecord(type: string, source: string, zone: string, apart: readonly string[]): Conflict {
  const rivalsOf = rivalsBy(type, "name", (resource) => {
    const kind = resource.get("type").text;
    if (kind !== "A" && kind !== "AAAA") return undefined;
    // A stand-in leaves the project out.
    if (!resource.block || resource.isStandIn || apart.some((name) => resource.get(name).isWritten)) return undefined;
    const key = [zone, "name"].map((name) => exactSymbolOf(resource.get(name)));
    return key.includes(undefined) || key[0] === ""
      ? undefined
      : [kind, ...key, resource.get("project").symbol].join(" ");
  });
  return {
    id: "second record",
    source,
    // A provider may overwrite the first one in place of failing.
    isUncertain: true,
    find(resource) {
      if (resource.facts.record?.(resource).visibility === "public") return undefined;
      // Two defaults that are equal are placeholders for two names.
      const isPlaceholder = restsOnRootDefault(resource.get("name").trace);
      const rival = rivalsOf(resource).find(
        (each) => !isPlaceholder || termOf(each.get("name")) === termOf(resource.get("name")),
      );
      if (!rival) return undefined;
      return {
        cause: `It has the same name and type as ${namedBeside(rival, resource)} in the same zone, which keeps only one such record.`,
        help: "Give each a name of its own, or list both addresses in one.",
        settings: [resource.get("name"), rival.get("name")],
      };
    },
  };
}
