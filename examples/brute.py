"""The length of a longest strictly increasing subsequence, by trying every subset."""

from itertools import combinations

n = int(input())
values = [int(word) for word in input().split()]
subsets = (subset for size in range(1, n + 1) for subset in combinations(values, size))
print(max(len(subset) for subset in subsets if list(subset) == sorted(set(subset))))
