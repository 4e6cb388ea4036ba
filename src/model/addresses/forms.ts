// An address that has a port, a path or a scheme in it, where a bare host name is needed.
import { contentsOf } from "../../evaluate/values/inspect.ts";
import { ancestry } from "../../evaluate/values/provenance.ts";
import { keyOf } from "../../evaluate/values/symbol.ts";
import { decodedSpelling, spelling } from "../../evaluate/values/text.ts";
import type { Value } from "../../evaluate/values/value.ts";
import type { AddressRead } from "./address-read.ts";
import type { Consumer } from "./consumer.ts";
import type { Site } from "./sites.ts";

const HOST_VARIABLE = /^(.*?)host(name)?$/i;
const MAX_LEAD = 120;
const SERVER_KEY = /\b(server|data source)=(tcp:)?$/i;
/** The clients of PostgreSQL and MySQL take the port only from another option or variable. */
const CLIENT_HOST =
  /(\b(psql|pg_dump|pg_restore|pg_isready|mysql|mysqldump)\s([^|;&]*\s)?(-h ?|--host[ =])|\bPGHOST=)["']?$/;
const JSON_PAIR = /"name"\s*:\s*"(\w+)"\s*,\s*"value"\s*:\s*"([^"]*)"/g;

export const takesHost = ({ argument }: Site): boolean => /^(host|hostname|server_name)$/.test(argument.attribute.name);

/** The entries of a map, or the one that an object or a JSON text gives as `name` and `value`. */
function variablesIn(value: Value): (readonly [name: string, text: string])[] {
  if (value.kind !== "mapping")
    return Array.from(spelling(value).matchAll(JSON_PAIR), ([, name = "", text = ""]) => [name, text]);
  const [name, text] = ["name", "value"].map((key) => value.fields.get(key)?.());
  return name && text
    ? [[spelling(name), spelling(text)]]
    : Array.from(value.fields, ([key, each]) => [key, spelling(each())]);
}

const lineWith = (address: string, text: string): string =>
  text.split("\n").find((each) => each.includes(address)) ?? "";

const leadTo = (address: string, line: string): string => line.slice(0, line.indexOf(address)).slice(-MAX_LEAD);

/** As in `--db-host ADDRESS --db-port 3306`. */
function hasPortOption(line: string, address: string): boolean {
  const prefix = /(--[\w-]*?)host(name)?[ =]["']?$/.exec(leadTo(address, line))?.[1];
  return prefix !== undefined && line.includes(`${prefix}port`);
}

/** How the consumer shows that it takes the address for a host name, as a clause. A function that trims it leaves no sign. */
export function takenForHost(
  consumer: Consumer,
  { address: { form, takesComma }, held }: AddressRead,
): string | undefined {
  const own = form && held && keyOf(held.instance.read(held.path));
  if (!own) return undefined;
  const contents = consumer.contents();
  const texts = contents.map(decodedSpelling);
  const isWhole = texts.includes(own);
  if (isWhole && consumer.role === "record") return "a record takes only a name";
  if (form === "URL")
    return texts.some((text) => text.includes(`://${own}`)) ? "it is given a second scheme" : undefined;
  if (form === "host and path") return undefined;

  const following = texts.flatMap((text) => text.split(`${own}:`).slice(1));
  if (following.some((rest) => /^(\d|\uFDD0[^\uFDD1]*port)/i.test(rest))) return "it is given a second port";
  const { name } = consumer.site.argument.attribute;
  if (texts[0] === own && takesHost(consumer.site)) return `\`${name}\` takes only a name`;
  const lines = texts.map((text) => lineWith(own, text));
  if (lines.some((line) => hasPortOption(line, own) || CLIENT_HOST.test(leadTo(own, line))))
    return "the port has an option of its own";
  if (lines.some((line) => SERVER_KEY.test(leadTo(own, line))) && takesComma?.())
    return "this connection string takes a port only after a comma";
  // Some programs do take a port in their host variable, and those have no variable for the port.
  const encoded = ancestry(contents.map(({ trace }) => trace)).flatMap(({ json }) => (json ? contentsOf(json.of) : []));
  const variables = [...contents, ...encoded].flatMap(variablesIn);
  for (const [variable, text] of variables) {
    const prefix = text === own ? HOST_VARIABLE.exec(variable)?.[1]?.toLowerCase() : undefined;
    const hasPort = prefix !== undefined && variables.some(([other]) => other.toLowerCase() === `${prefix}port`);
    if (hasPort || prefix === "pg") return "the port has a variable of its own";
  }
  return undefined;
}
