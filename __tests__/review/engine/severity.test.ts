import { testRule } from "../../support/review.ts";

const typed = (file, type = "var.type") => ({
  "main.tf": `
    variable "type" {}
    resource "aws_vpc_endpoint" "logs" {
      service_name      = "com.amazonaws.eu-west-1.logs"
      vpc_endpoint_type = ${type}
    }`,
  [file]: 'type = "Gateway"',
});

const inFolder = (folder) => ({ [`${folder}/main.tf`]: typed("", '"Gateway"')["main.tf"] });

testRule("private-mode-conflict", {
  reports: {
    "a value of a real var file": { hcl: typed("prod.tfvars"), severity: "error" },
    "a value of a sample var file": { hcl: typed("terraform.example.tfvars"), severity: "warning" },
    "a test": { hcl: inFolder("tests/basic"), severity: "error" },
    "a test that is meant to fail": { hcl: inFolder("tests/fixtures/negative"), severity: "notice" },
    "a stack with such a name": { hcl: inFolder("stacks/invalid-orders"), severity: "error" },
    "a literal, beside a sample var file": { hcl: typed("terraform.example.tfvars", '"Gateway"'), severity: "error" },
  },
});
