import { Anchor, type AnchorProps, Button, type ButtonProps } from "@mantine/core";
import { createLink } from "@tanstack/react-router";
import type { Ref } from "react";

type AnchorRef = { ref?: Ref<HTMLAnchorElement> };

/** A link whose address the router checks. */
export const TextLink = createLink((props: AnchorProps & AnchorRef) => <Anchor fz="inherit" {...props} />);

/** The same, looking like a button. */
export const ButtonLink = createLink((props: ButtonProps & AnchorRef) => <Button component="a" {...props} />);
