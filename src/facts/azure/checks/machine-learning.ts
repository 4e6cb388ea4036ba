// Machine Learning compute that has no public address.
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import { isLeftEmpty, mayBeAmended, providerCode, refused, type Check } from "./check.ts";
import { ACCESS } from "../public-access.ts";

/** The mode of a workspace that has no managed network. */
function unmanagedModeOf(compute: Resource): Setting | undefined {
  const workspace = compute.get("machine_learning_workspace_id").referent("azurerm_machine_learning_workspace");
  const mode = workspace?.isTranslated ? undefined : workspace?.get("managed_network.isolation_mode");
  if (!mode || mode.isIgnored || mode.resource.isImported || mayBeAmended(mode.resource)) return undefined;
  return isLeftEmpty(mode) || mode.text === "Disabled" ? mode : undefined;
}

export const machineLearningChecks: readonly Check[] = [
  [
    "machine_learning_compute_instance",
    refused({
      id: "no subnet",
      source: providerCode("machinelearning/machine_learning_compute_instance"),
      cause: "With no public address it needs a subnet, as its workspace has no managed network.",
      help: "Set `subnet_resource_id`, or give the workspace a `managed_network`.",
      when(compute) {
        const [flag, subnet] = [compute.get("node_public_ip_enabled"), compute.get("subnet_resource_id")];
        const mode = flag.isFalse && isLeftEmpty(subnet) && unmanagedModeOf(compute);
        return mode && [flag, subnet, mode];
      },
    }),
  ],
  [
    "machine_learning_workspace",
    refused({
      id: "serverless",
      source: providerCode("machinelearning/machine_learning_workspace"),
      cause: "The serverless compute of a closed workspace needs a subnet or a public address, and it has neither.",
      help: "Set `subnet_id` in `serverless_compute`.",
      when(workspace) {
        const [compute, flag] = [workspace.get("serverless_compute"), workspace.get(ACCESS)];
        const lacksBoth = (): boolean =>
          isLeftEmpty(compute.get("subnet_id")) && !compute.get("public_ip_enabled").isOn();
        return !compute.isEmpty && flag.isFalse && lacksBoth() && [compute, flag];
      },
    }),
  ],
];
