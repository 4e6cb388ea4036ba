// The private settings that the lower tiers of a service do not offer.
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import { docs } from "../../shared.ts";
import { matches, providerCode, refused, type Check } from "./check.ts";
import { ACCESS } from "../public-access.ts";

const BELOW_PREMIUM = /^(basic|standard)$/i;

/** The tier and the setting, where that tier does not offer it. */
const notInTier =
  (tier: string, tiers: RegExp, path: string, isAsked: (setting: Setting) => boolean) => (service: Resource) =>
    matches(service.get(tier), tiers) && isAsked(service.get(path)) && [service.get(tier), service.get(path)];
const isOff = ({ isFalse }: Setting): boolean => isFalse;
const isGiven = (setting: Setting): boolean => !setting.isEmpty;
const isWritten = (setting: Setting): boolean => setting.isWritten;

export const tierChecks: readonly Check[] = [
  [
    "container_registry",
    refused({
      id: "tier",
      source: docs("azurerm", "container_registry"),
      cause: "Only a Premium registry can turn public access off.",
      help: 'Set `sku = "Premium"`.',
      when: notInTier("sku", BELOW_PREMIUM, ACCESS, isOff),
    }),
  ],
  [
    "container_registry",
    refused({
      id: "firewall tier",
      source: providerCode("containers/container_registry"),
      cause: "Only a Premium registry can have a `network_rule_set`.",
      help: 'Set `sku = "Premium"`.',
      when: notInTier("sku", BELOW_PREMIUM, "network_rule_set", isGiven),
    }),
  ],
  [
    "signalr_service",
    refused({
      id: "tier",
      source: providerCode("signalr/signalr_service"),
      cause: "The free tier cannot turn public access off.",
      help: "Raise its `sku`.",
      when: notInTier("sku.name", /^Free_/, ACCESS, isOff),
    }),
  ],
  [
    "redis_cache",
    refused({
      id: "tier",
      source: docs("azurerm", "redis_cache"),
      cause: "Only a Premium cache can live in a subnet.",
      help: "Remove `subnet_id` and add a private endpoint, which every tier takes.",
      when: notInTier("sku_name", BELOW_PREMIUM, "subnet_id", isWritten),
    }),
  ],
  [
    "eventhub_namespace",
    refused({
      id: "firewall tier",
      source: providerCode("eventhub/eventhub_namespace"),
      cause: "A Basic namespace cannot have `network_rulesets`.",
      help: "Raise its `sku`.",
      when: notInTier("sku", /^basic$/i, "network_rulesets", isGiven),
    }),
  ],
];
