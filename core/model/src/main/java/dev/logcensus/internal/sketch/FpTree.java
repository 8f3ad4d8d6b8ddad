package dev.logcensus.internal.sketch;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Han, Pei and Yin's frequent-pattern tree, which {@link ClosedSetSearch} mines. Transactions that
 * share their commonest items share a path from the root. Items are ranks, and rank 0 is the
 * commonest.
 */
final class FpTree {
  /** A list of items in ascending order, and the number of transactions that have them. */
  @SuppressWarnings("ArrayRecordComponent") // never compared or changed
  record Path(int[] items, int count) {}

  private final Node root = new Node(-1, null);
  private final Map<Integer, ItemNodes> columns = new TreeMap<>(Comparator.reverseOrder());

  /** Builds the tree from the items of each path that {@code kept} marks. */
  FpTree(List<Path> paths, boolean[] kept) {
    for (Path path : paths) {
      Node node = root;
      for (int item : path.items()) {
        if (kept[item]) {
          node = child(node, item);
          node.count += path.count();
        }
      }
    }
  }

  /** Returns the nodes of each item, the rarest item first. */
  Collection<ItemNodes> columns() {
    return columns.values();
  }

  private Node child(Node parent, int item) {
    for (Node child = parent.firstChild; child != null; child = child.sibling) {
      if (child.item == item) {
        return child;
      }
    }
    var child = new Node(item, parent);
    child.sibling = parent.firstChild;
    parent.firstChild = child;
    columns.computeIfAbsent(item, ItemNodes::new).nodes.add(child);
    return child;
  }

  /** Every place where one item stands in the tree. */
  static final class ItemNodes {
    final int item;
    private final List<Node> nodes = new ArrayList<>();

    private ItemNodes(int item) {
      this.item = item;
    }

    /**
     * Returns the item's conditional pattern base: the commoner items of the transactions that have
     * it.
     */
    List<Path> pathsAbove() {
      List<Path> paths = new ArrayList<>(nodes.size());
      for (Node node : nodes) {
        int[] items = new int[node.depth];
        for (Node above = node.parent; above != null && above.depth >= 0; above = above.parent) {
          items[above.depth] = above.item;
        }
        paths.add(new Path(items, node.count));
      }
      return paths;
    }
  }

  private static final class Node {
    final int item;
    final @Nullable Node parent;

    /** How many items stand above this one; -1 at the root. */
    final int depth;

    int count;
    @Nullable Node firstChild;
    @Nullable Node sibling;

    Node(int item, @Nullable Node parent) {
      this.item = item;
      this.parent = parent;
      depth = parent == null ? -1 : parent.depth + 1;
    }
  }
}
