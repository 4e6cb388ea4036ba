import { BLOB, endpoint, group, hcl, network, service, zoneId } from "../facts/azure/support.ts";
import { testRule } from "../support/review.ts";

const code = (zone) => `
variable "register" {
  type    = bool
  default = false
}
variable "zone" {
  default = "privatelink.blob.core.windows.net"
}
resource "azurerm_storage_account" "main" {}
data "azurerm_private_dns_zone" "storage" {
  count = var.register ? 1 : 0
  name  = ${zone}
}
resource "azurerm_private_endpoint" "files" {
  private_service_connection {
    private_connection_resource_id = azurerm_storage_account.main.id
    subresource_names              = ["file"]
  }
  dynamic "private_dns_zone_group" {
    for_each = var.register ? [1] : []
    content {
      private_dns_zone_ids = [data.azurerm_private_dns_zone.storage[0].id]
    }
  }
}`;

testRule("private-dns-wrong-zone", {
  reports: {
    "a group that is off by default has a fixed, wrong zone": {
      hcl: code('"privatelink.blob.core.windows.net"'),
      severity: "warning",
      inputs: { register: true },
    },
    "the zone is always looked up": {
      hcl: code('"privatelink.blob.core.windows.net"').replace("count = var.register ? 1 : 0", "count = 1"),
      severity: "warning",
    },
  },
  accepts: {
    "it has the right one": code('"privatelink.file.core.windows.net"'),
    "an input names it": code("var.zone"),
  },
});

const besideTwin = (type, subresource, rightZone) =>
  hcl(
    network,
    service(type),
    ...[rightZone, "privatelink.servicebus.windows.net"].map((name, index) =>
      endpoint(group(zoneId(name)), { label: `pe${index}`, target: `azurerm_${type}.main.id`, subresource }),
    ),
  );

testRule("private-dns-wrong-zone", {
  reports: {
    "a copy of an endpoint has another zone, and its service has just one": {
      hcl: besideTwin("storage_account", "blob", BLOB),
      severity: "warning",
    },
  },
  accepts: {
    "its service may have names in several": besideTwin("container_registry", "registry", "privatelink.azurecr.io"),
  },
});
