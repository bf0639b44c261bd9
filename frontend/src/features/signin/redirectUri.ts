/** The address that is registered with a sign-on provider. */
export const redirectUri = `${location.origin}/sign-on`;
