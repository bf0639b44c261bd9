import type { TreeNode } from "@/api/schema";
import { t } from "@/i18n";

export type Level = TreeNode["level"];

export const depthOf: Record<Level, number> = { unit: 0, topic: 1, concept: 2 };

export const levelNames: Record<Level, string> = { unit: t("Unit"), topic: t("Topic"), concept: t("Concept") };

/** The nodes under each parent, and the units under 0. */
export function childrenOf<Node extends TreeNode>(nodes: Node[]): Map<number, Node[]> {
  const children = new Map<number, Node[]>();
  for (const node of nodes) {
    const siblings = children.get(node.parent_id) ?? [];
    siblings.push(node);
    children.set(node.parent_id, siblings);
  }
  return children;
}

export interface Place {
  parent_id: number;
  position: number;
}

const siblingsIn = (nodes: TreeNode[], parent: number) => nodes.filter((node) => node.parent_id === parent);

/** Where a node goes when moved one step. Past its last sibling, it crosses into the neighbouring parent. */
export function stepFrom(nodes: TreeNode[], node: TreeNode, step: -1 | 1): Place | undefined {
  const siblings = siblingsIn(nodes, node.parent_id);
  const position = siblings.findIndex(({ id }) => id === node.id) + step;
  if (position >= 0 && position < siblings.length) return { parent_id: node.parent_id, position };
  const parents = nodes.filter(({ level }) => depthOf[level] === depthOf[node.level] - 1);
  const neighbour = parents[parents.findIndex(({ id }) => id === node.parent_id) + step];
  return neighbour && { parent_id: neighbour.id, position: step === 1 ? 0 : siblingsIn(nodes, neighbour.id).length };
}

/** Where a node goes when dropped on another: into its place, or into it if that is a level up. */
export function dropOn(nodes: TreeNode[], dragged: TreeNode, target: TreeNode): Place | undefined {
  if (depthOf[target.level] === depthOf[dragged.level] - 1) return { parent_id: target.id, position: 0 };
  if (target.level !== dragged.level || target.id === dragged.id) return undefined;
  const position = siblingsIn(nodes, target.parent_id).findIndex(({ id }) => id === target.id);
  return { parent_id: target.parent_id, position };
}

/** The concepts as options of a Select, grouped by topic. */
export function conceptOptions(nodes: TreeNode[]) {
  const children = childrenOf(nodes);
  const units = children.get(0) ?? [];
  return units.flatMap((unit) =>
    (children.get(unit.id) ?? []).map((topic) => ({
      group: units.length > 1 ? `${unit.name} › ${topic.name}` : topic.name,
      items: (children.get(topic.id) ?? []).map(({ id, name }) => ({ value: String(id), label: name })),
    })),
  );
}
