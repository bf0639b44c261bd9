import { useRef, useState } from "react";
import { api } from "@/api/queries";
import type { CurriculumChange, TreeNode } from "@/api/schema";
import { t } from "@/i18n";
import { dropOn, type Place, stepFrom } from "./tree";

export const handleId = (node: TreeNode) => `move-${node.id}`;

/** What the rows of a curriculum can do. */
export function useTreeEditing(bank: { id: number; editable: boolean }, nodes: TreeNode[]) {
  const update = api.useMutation("patch", "/api/v1/banks/{id}/nodes/{node_id}");
  const dragged = useRef<TreeNode>(undefined);
  const [announcement, announce] = useState("");
  const change = (node: TreeNode, body: CurriculumChange, onSuccess?: () => void) =>
    update.mutate({ params: { path: { id: bank.id, node_id: node.id } }, body }, { onSuccess });

  function move(node: TreeNode, place: Place | undefined) {
    if (!place || update.isPending) return;
    change(node, place, () => {
      const parent = nodes.find(({ id }) => id === place.parent_id)?.name ?? t("the bank");
      announce(
        t("{{name}} is now number {{number}} in {{parent}}.", { name: node.name, number: place.position + 1, parent }),
      );
      // The row is drawn anew when it changes parent.
      requestAnimationFrame(() => document.getElementById(handleId(node))?.focus());
    });
  }
  const landing = (target: TreeNode) => dragged.current && dropOn(nodes, dragged.current, target);
  return {
    bank,
    announcement,
    change,
    step: (node: TreeNode, step: -1 | 1) => move(node, stepFrom(nodes, node, step)),
    drag: (node: TreeNode | undefined) => {
      dragged.current = node;
    },
    accepts: (target: TreeNode) => landing(target) !== undefined,
    drop: (target: TreeNode) => dragged.current && move(dragged.current, landing(target)),
  };
}

export type TreeEditing = ReturnType<typeof useTreeEditing>;
