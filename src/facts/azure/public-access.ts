/** The switch that most of Azure's services have. */
export const ACCESS = "public_network_access_enabled";
