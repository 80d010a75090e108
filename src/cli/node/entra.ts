import {
  AzureCliCredential,
  ChainedTokenCredential,
  ClientSecretCredential,
  EnvironmentCredential,
  WorkloadIdentityCredential,
} from '@azure/identity';

/** A service principal, or else the usual chain without managed identity, which asks the instance's metadata. */
export function entraCredential(tenant: string | undefined, client: string | undefined, secret: string | undefined) {
  // Discovery would ask Microsoft's public cloud about an authority that the user has chosen.
  const options = { disableInstanceDiscovery: true };
  if (client ?? secret) return new ClientSecretCredential(tenant ?? '', client ?? '', secret ?? '', options);
  return new ChainedTokenCredential(
    new EnvironmentCredential(options),
    ...(process.env.AZURE_FEDERATED_TOKEN_FILE ? [new WorkloadIdentityCredential(options)] : []),
    new AzureCliCredential(tenant ? { tenantId: tenant } : {}),
  );
}
