import { expect, test } from "vitest";
import { scan, testRule } from "../../support/review.ts";
import {
  block,
  call,
  data,
  endpoint,
  ignoring,
  IN_VPC,
  output,
  record,
  resource,
  service,
  variable,
  zone,
} from "./support.ts";

const web = (...body) => resource("aws_instance.web", ...body);
const flag = (value) => `associate_public_ip_address = ${value}`;
const subnet = (...body) => resource("aws_subnet.main", 'vpc_id = "vpc-1"', ...body);
const [IN_SUBNET, MAPPED] = ["subnet_id = aws_subnet.main.id", "map_public_ip_on_launch = true"];
const [PUBLIC, PRIVATE] = ["aws_instance.web.public_ip", "aws_instance.web.private_ip"];
const ssh = (host, argument = "host") =>
  resource("null_resource.setup", block("connection", `${argument} = ${host}`), 'provisioner "remote-exec" {}');
const ownSsh = block('provisioner "remote-exec"', "connection { host = self.public_ip }");
const eip = resource("aws_eip.web", "instance = aws_instance.web.id");
const associated =
  resource("aws_eip.web") +
  resource("aws_eip_association.web", "instance_id = aws_instance.web.id", "allocation_id = aws_eip.web.id");
const DEAD = "error dead-endpoint";

testRule("an instance's public address", {
  reports: {
    "is empty when the flag is false": { hcl: subnet(MAPPED) + web(IN_SUBNET, flag(false)) + ssh(PUBLIC), finds: DEAD },
    "is empty by the subnet's default": {
      hcl: subnet() + web(IN_SUBNET, flag("null"), ownSsh),
      finds: DEAD,
      says: "map_public_ip_on_launch",
    },
    "is empty with a launch template that is not used": {
      hcl: subnet() + web(IN_SUBNET, block('dynamic "launch_template"', "for_each = []", "content {}"), ownSsh),
      finds: DEAD,
    },
    "is empty for a bastion": {
      hcl: web(flag(false)) + ssh("aws_instance.web.public_dns", "bastion_host"),
      finds: DEAD,
    },
    "is empty for a provider": {
      hcl: web(flag(false)) + block('provider "vault"', `address = "https://\${${PUBLIC}}:8200"`),
      finds: DEAD,
    },
    "is empty in a template": {
      hcl: {
        "main.tf":
          web("count = 2", flag(false)) +
          resource(
            "local_file.hosts",
            'content = templatefile("${path.module}/hosts.tpl", { hosts = aws_instance.web })',
          ),
        "hosts.tpl": "%{ for host in hosts ~}\n${host.public_ip}\n%{ endfor ~}\n",
      },
      finds: DEAD,
    },
    "is empty for one of a map": {
      hcl:
        web("for_each = { edge = true, app = false }", flag("each.value")) +
        resource(
          "aws_route53_record.all",
          "for_each = aws_instance.web",
          'type = "A"',
          "records = [each.value.public_ip]",
        ),
      finds: DEAD,
    },
    "is empty for other inputs": {
      hcl: variable("public", true) + web(flag("var.public"), ownSsh),
      finds: "warning dead-endpoint",
    },
    "does not fall back by try": { hcl: web(flag(false)) + ssh(`try(${PUBLIC}, ${PRIVATE})`), finds: DEAD },
  },
  accepts: {
    "is there when the flag is true": subnet() + web(IN_SUBNET, flag(true)) + ssh(PUBLIC),
    "is there by the subnet's mapping": subnet(MAPPED) + web(IN_SUBNET, ownSsh),
    "is unknown in one of several subnets":
      variable("at") +
      subnet(MAPPED) +
      resource("aws_subnet.private") +
      web("subnet_id = element([aws_subnet.private.id, aws_subnet.main.id], var.at)", ownSsh),
    "is unknown in the default VPC": web(ownSsh),
    "is unknown in a subnet that is looked up":
      data("aws_subnet.it") + web("subnet_id = data.aws_subnet.it.id", ownSsh),
    "is unknown in a subnet that is passed in": variable("subnet") + web("subnet_id = var.subnet", ownSsh),
    "is unknown with a launch template": subnet() + web(IN_SUBNET, 'launch_template { id = "lt-1" }', ownSsh),
    "is unknown with an interface": subnet() + web(IN_SUBNET, "network_interface { device_index = 0 }", ownSsh),
    "may be passed on by an output": web(flag(false)) + output("ip", PUBLIC),
    "may fall back by coalesce": web(flag(false)) + ssh(`coalesce(${PUBLIC}, ${PRIVATE})`),
    "may fall back by compact": web(flag(false)) + ssh(`compact([${PUBLIC}, ${PRIVATE}])[0]`),
    "may fall back by a test": web(flag(false)) + ssh(`${PUBLIC} != "" ? ${PUBLIC} : ${PRIVATE}`),
    "may fall back by the same switch":
      variable("public", true) + web(flag("var.public")) + ssh(`var.public ? ${PUBLIC} : ${PRIVATE}`),
    "may come from a module that was not read":
      web(flag(false)) + call("ip", "acme/eip/aws", "instance = aws_instance.web.id") + ssh(PUBLIC),
  },
});

const subnets = subnet(MAPPED) + resource("aws_subnet.private", 'vpc_id = "vpc-1"');

testRule("an existing instance", {
  reports: {
    "keeps its address for now when the mapping goes": {
      base: subnet(MAPPED) + web(IN_SUBNET) + record(PUBLIC),
      hcl: subnet() + web(IN_SUBNET) + record(PUBLIC),
      finds: "warning dead-endpoint",
    },
    "loses it in another subnet": {
      base: subnets + web(IN_SUBNET) + record(PUBLIC),
      hcl: subnets + web("subnet_id = aws_subnet.private.id") + record(PUBLIC),
      finds: DEAD,
    },
    "loses it with its flag": {
      base: web(flag(true)) + record(PUBLIC),
      hcl: web(flag(false)) + record(PUBLIC),
      finds: DEAD,
    },
  },
});

const STALE = "warning stale-address";
const optional =
  variable("eip", false) + web() + resource("aws_eip.web", "count = var.eip ? 1 : 0", "instance = aws_instance.web.id");
const COMPETING = "competing-owners";

testRule("an Elastic IP", {
  reports: {
    "makes public_ip stale": { hcl: web() + eip + output("ip", PUBLIC), finds: STALE, says: "aws_eip.web" },
    "makes public_dns stale by an association": {
      hcl: web() + associated + record("aws_instance.web.public_dns", '"Z1"', "CNAME"),
      finds: STALE,
      says: "`aws_eip.web`",
    },
    "is not waited for by depends_on": {
      hcl: web() + eip + output("ip", PUBLIC, "depends_on = [aws_eip.web]"),
      finds: STALE,
    },
    "makes it late and not dead": { hcl: subnet() + web(IN_SUBNET) + eip + ssh(PUBLIC), finds: STALE },
    "makes it stale for any resource": {
      hcl: web() + eip + resource("aws_security_group_rule.it", `cidr_blocks = ["\${${PUBLIC}}/32"]`),
      finds: STALE,
    },
    "makes it stale in legacy syntax": {
      hcl:
        web("count = 2") +
        resource("aws_eip.web", "count = 2", 'instance = "${element(aws_instance.web.*.id, count.index)}"') +
        output("ips", '"${join(",", aws_instance.web.*.public_ip)}"'),
      finds: STALE,
    },
    "makes it stale across a module": {
      hcl: {
        "main.tf":
          call("web", "./web") + resource("aws_eip.web", "instance = module.web.id") + output("ip", "module.web.ip"),
        "web/main.tf": web() + output("id", "aws_instance.web.id") + output("ip", PUBLIC),
      },
      finds: STALE,
    },
    "makes it stale for any number of instances": {
      hcl:
        block('variable "n"', "type = number") +
        web("count = var.n") +
        resource("aws_eip.web", "count = var.n", "instance = aws_instance.web[count.index].id") +
        output("ips", "aws_instance.web[*].public_ip"),
      finds: STALE,
    },
    "is only a notice in a module whose caller leaves it out": {
      hcl: { "main.tf": call("web", "./web"), "web/main.tf": optional + record(PUBLIC) },
      finds: "notice stale-address",
    },
    "makes it stale for other inputs": { hcl: optional + output("ip", PUBLIC), finds: "notice stale-address" },
    "fights a false flag": { hcl: web(flag(false)) + eip, finds: `error ${COMPETING}` },
    "fights it by an association": { hcl: web(flag('"false"')) + associated, finds: `error ${COMPETING}` },
    "fights it for other inputs": {
      hcl: variable("public", true) + web(flag("var.public")) + eip,
      finds: `notice ${COMPETING}`,
    },
  },
  accepts: {
    "may be read first": optional + output("ip", `try(aws_eip.web[0].public_ip, ${PUBLIC})`),
    "may be read first by coalescelist": optional + output("ips", `coalescelist(aws_eip.web.*.public_ip, [${PUBLIC}])`),
    "may be read first by concat": optional + output("ip", `element(concat(aws_eip.web.*.public_ip, [${PUBLIC}]), 0)`),
    "is read itself": web() + associated + record("aws_eip_association.web.public_ip") + output("ip", PRIVATE),
    "comes after the instance's own provisioner": web(ownSsh) + eip,
    "may be on an interface":
      web() +
      resource("aws_eip.web", "network_interface = aws_instance.web.primary_network_interface_id") +
      output("ip", PUBLIC),
    "may be on another instance":
      web("count = 2") +
      resource("aws_eip.web", "instance = aws_instance.web[0].id") +
      output("ip", "aws_instance.web[1].public_ip"),
    "is seen by a lookup that waits":
      web() +
      eip +
      data("aws_instance.web", "instance_id = aws_instance.web.id", "depends_on = [aws_eip.web]") +
      output("ip", "data.aws_instance.web.public_ip"),
    "agrees with a null flag": web(flag("null")) + eip,
    "agrees with a true flag": web(flag(true)) + eip,
    "agrees with an ignored flag": web(flag(false), ignoring("[ami, associate_public_ip_address]")) + eip,
    "never meets a false flag under one switch":
      variable("public", false) +
      web(flag("var.public")) +
      resource("aws_eip.web", "count = var.public ? 1 : 0", "instance = aws_instance.web.id"),
  },
});

const ZONE = "aws_route53_zone.this.zone_id";
const WRONG = "wrong-endpoint";
const [open, closed] = [web(flag(true)), web(flag(false))];
const lookedUp = (...body) => data("aws_route53_zone.it", ...body);

testRule("the reach of an instance's address", {
  reports: {
    "public in a private zone": { hcl: open + zone("corp", IN_VPC) + record(PUBLIC, ZONE), finds: `warning ${WRONG}` },
    "elastic in a private zone that is looked up": {
      hcl:
        open + eip + lookedUp("private_zone = true") + record("aws_eip.web.public_ip", "data.aws_route53_zone.it.id"),
      finds: `warning ${WRONG}`,
    },
    "public in an output named private": { hcl: open + output("private_ip", PUBLIC), finds: `warning ${WRONG}` },
    "public in an output described as internal": {
      hcl: open + output("ip", PUBLIC, 'description = "Internal IP of the server"'),
      finds: `warning ${WRONG}`,
    },
    "private in a public zone, with a public one unused": {
      hcl: open + zone("example.com") + record(PRIVATE, ZONE),
      finds: `warning ${WRONG}`,
    },
    "private in a public zone, beside the public one": {
      hcl: open + zone("example.com") + record(PRIVATE, ZONE) + record(PUBLIC, ZONE, "A", "www"),
      finds: `notice ${WRONG}`,
    },
    "private in a public zone, and named so": {
      hcl: open + zone("example.com") + record(PRIVATE, ZONE, "A", "internal"),
      finds: `notice ${WRONG}`,
    },
    "private in a public zone, by a block that is named so": {
      hcl: open + zone("example.com") + record(PRIVATE, ZONE).replace('"app" {', '"app_private" {'),
      finds: `notice ${WRONG}`,
    },
    "private in a public zone, with no public one": {
      hcl: closed + zone("example.com") + record(PRIVATE, ZONE),
      finds: `notice ${WRONG}`,
    },
  },
  accepts: {
    "a public name in a private zone, which resolves privately":
      open + zone("corp", IN_VPC) + record("aws_instance.web.public_dns", ZONE, "CNAME"),
    "public in an unknown zone": open + record(PUBLIC),
    "public in an output that says both": open + output("private_server_public_ip", PUBLIC),
    "public in an output about a private network":
      open + output("ip", PUBLIC, 'description = "Way into the private network"'),
    "private in a zone that is looked up": open + lookedUp() + record(PRIVATE, "data.aws_route53_zone.it.id"),
    "private in a connection": open + ssh(PRIVATE),
  },
});

const bastion = resource("aws_instance.bastion", flag(true));
const MISMATCH = "ip-path-mismatch";
const inventory = (type, uri) => ({
  "main.tf": closed + bastion,
  "inventory.yaml": `groups:\n- name: all\n  targets:\n  - _plugin: terraform\n    dir: .\n    resource_type: ${type}\n    target_mapping:\n      uri: ${uri}\n`,
});

testRule("a path to an instance's address", {
  reports: {
    "is public where there is none": {
      hcl: closed + bastion + output("ip_path", '"public_dns"'),
      finds: `error ${MISMATCH}`,
    },
    "is public for other inputs": {
      hcl: variable("public", true) + web(flag("var.public")) + output("ip_path", '"public_ip"'),
      finds: `warning ${MISMATCH}`,
    },
    "follows a stand-in": {
      hcl:
        variable("subnet", "null") +
        web("subnet_id = var.subnet") +
        output("ip_path", 'var.subnet == null ? "public_ip" : "private_ip"'),
      finds: "notice ip-path-implicit",
    },
    "is in an inventory": { hcl: inventory("aws_instance", "public_ip"), finds: `error ${MISMATCH}` },
  },
  accepts: {
    "is private": closed + output("ip_path", '"private_ip"'),
    "speaks for the instance that it names":
      closed + bastion + output("paths", '{ bastion = "public_ip", web = "private_ip" }'),
    "follows the same switch":
      variable("public", true) + web(flag("var.public")) + output("ip_path", 'var.public ? "public_ip" : "private_ip"'),
    "follows the real address":
      variable("public", true) +
      web(flag("var.public")) +
      output("ip_path", `${PUBLIC} == "" ? "private_ip" : "public_ip"`),
    "is in an inventory of other instances": inventory("aws_instance.bastion", "public_ip"),
  },
});

const INSTALLS = 'user_data = "#!/bin/sh\\nyum install -y nginx"';
const network =
  resource("aws_vpc.main") +
  resource("aws_subnet.main", "vpc_id = aws_vpc.main.id") +
  resource("aws_internet_gateway.main", "vpc_id = aws_vpc.main.id");
const isolated = network + web(IN_SUBNET, INSTALLS);
const routed = (hop, destination = "0.0.0.0/0") =>
  resource("aws_route_table.main", "vpc_id = aws_vpc.main.id", block("route", `cidr_block = "${destination}"`, hop));
const ASSOCIATED = resource("aws_route_table_association.main", IN_SUBNET, "route_table_id = aws_route_table.main.id");
const NO_EGRESS = "no-egress";

testRule("an instance with no public address", {
  reports: {
    "may be meant to be isolated": { hcl: network + web(IN_SUBNET), finds: `notice ${NO_EGRESS}` },
    "cannot download": { hcl: isolated, finds: `warning ${NO_EGRESS}` },
    "cannot download in an encoded template": {
      hcl: {
        "main.tf":
          network + web(IN_SUBNET, 'user_data_base64 = base64encode(templatefile("init.sh", { name = "git" }))'),
        "init.sh": "apt-get install ${name}\n",
      },
      finds: `warning ${NO_EGRESS}`,
    },
    "cannot download in an encoded script that is partly unknown": {
      hcl: network + web(IN_SUBNET, 'user_data_base64 = base64encode("yum install git # ${aws_vpc.main.id}")'),
      finds: `warning ${NO_EGRESS}`,
    },
    "cannot download in a compressed script": {
      hcl: network + web(IN_SUBNET, 'user_data_base64 = base64gzip("yum install git")'),
      finds: `warning ${NO_EGRESS}`,
    },
    "cannot download in a provisioner": {
      hcl: network + web(IN_SUBNET, block('provisioner "remote-exec"', 'inline = ["sudo dnf install git"]')),
      finds: `warning ${NO_EGRESS}`,
    },
    "may use a proxy": {
      hcl: network + web(IN_SUBNET, 'user_data = "https_proxy=p yum install git"'),
      finds: `notice ${NO_EGRESS}`,
    },
    "may use an endpoint": {
      hcl: isolated + endpoint("vpc_id = aws_vpc.main.id", service("s3")),
      finds: [`notice ${NO_EGRESS}`, "warning endpoint-unreachable"],
    },
    "may get a route from another stack": {
      hcl: isolated + output("vpc", "aws_vpc.main.id"),
      finds: `notice ${NO_EGRESS}`,
    },
    "cannot use an internet gateway": {
      hcl: isolated + routed("gateway_id = aws_internet_gateway.main.id"),
      finds: `warning ${NO_EGRESS}`,
    },
    "cannot use a route to elsewhere": {
      hcl: isolated + routed('transit_gateway_id = "tgw-1"', "10.0.0.0/8"),
      finds: `warning ${NO_EGRESS}`,
    },
    "does not leave by another VPC's route": {
      hcl:
        isolated +
        resource("aws_vpc.other") +
        routed('nat_gateway_id = "nat-1"').replace("aws_vpc.main", "aws_vpc.other"),
      finds: `warning ${NO_EGRESS}`,
    },
    "does not leave by a route that is switched off": {
      hcl:
        isolated +
        variable("nat", false) +
        routed('nat_gateway_id = "nat-1"').replace("{\n", "{\ncount = var.nat ? 1 : 0\n"),
      finds: `warning ${NO_EGRESS}`,
    },
  },
  accepts: {
    "may get one from a module that was not read": isolated + call("nat", "acme/nat/aws", IN_SUBNET),
    ...Object.fromEntries(
      ["nat_gateway_id", "network_interface_id", "transit_gateway_id", "vpc_endpoint_id", "gateway_id"].map((hop) => [
        `leaves by ${hop}`,
        isolated + routed(`${hop} = "x-1"`) + ASSOCIATED,
      ]),
    ),
    "leaves over IPv6":
      isolated +
      resource(
        "aws_route.out",
        "route_table_id = aws_vpc.main.main_route_table_id",
        'egress_only_gateway_id = "eigw-1"',
      ),
    "leaves by a route in the main table":
      isolated +
      resource(
        "aws_route.out",
        "route_table_id = aws_vpc.main.main_route_table_id",
        'destination_cidr_block = "0.0.0.0/0"',
        'nat_gateway_id = "nat-1"',
      ),
    "is not one with an Elastic IP": isolated + eip,
  },
});

testRule("an instance that gains a public address", {
  reports: {
    "by its flag": { base: web(flag(false)), hcl: web(flag(true)), finds: "notice endpoint-opened", at: flag(true) },
    "by an Elastic IP": {
      base: subnet() + web(IN_SUBNET),
      hcl: subnet() + web(IN_SUBNET) + eip,
      finds: "notice endpoint-opened",
      says: "gives the instance",
    },
  },
  accepts: {
    "or rather loses it": { base: web(flag(true)), hcl: web(flag(false)) },
    "that it may have had from its subnet": { base: web(), hcl: web(flag(true)) },
    "only once it is replaced": { base: subnet() + web(IN_SUBNET), hcl: subnet(MAPPED) + web(IN_SUBNET) },
  },
});

test("an Elastic IP always has a name, so the instance's own is never the fallback", async () => {
  const name = "coalesce(aws_eip.web.public_dns, aws_instance.web.public_dns)";
  expect(await scan(web() + eip + output("name", name))).toMatchObject({ findings: [], undecided: [] });
});
