//! Whether two rectangles that move in straight lines can ever overlap.

use crate::model::Area;

/// Rows and columns for each generation.
pub(super) type Velocity = [f64; 2];

/// The displacements at which one rectangle overlaps another: for rows and for columns, the least and the greatest.
#[derive(Clone, Copy)]
pub(super) struct Overlap([[f64; 2]; 2]);

impl Overlap {
    pub(super) fn of(moving: Area, fixed: Area) -> Self {
        let gap = |to: i64, from: i64| (i128::from(to) - i128::from(from)) as f64;
        Self([
            [gap(fixed.top, moving.bottom), gap(fixed.bottom, moving.top)],
            [gap(fixed.left, moving.right), gap(fixed.right, moving.left)],
        ])
    }

    /// Whether moving at `velocity` leads to an overlap, now or later.
    pub(super) fn is_reached_at(self, velocity: Velocity) -> bool {
        // On each axis they overlap for one stretch of time.
        let (mut from, mut until) = (0.0, f64::INFINITY);
        for ([least, greatest], speed) in self.0.into_iter().zip(velocity) {
            if speed != 0.0 {
                from = (least / speed).min(greatest / speed).max(from);
                until = (least / speed).max(greatest / speed).min(until);
            } else if least > 0.0 || greatest < 0.0 {
                return false;
            }
        }
        from <= until
    }

    /// Whether moving for some time at one velocity, and then for some time at the other, leads to an overlap.
    pub(super) fn is_reached_by_both(self, first: Velocity, second: Velocity) -> bool {
        let cross = |[a, b]: [f64; 2], [c, d]: [f64; 2]| a * d - b * c;
        // The places that can be reached are a wedge. A rectangle that meets neither side is wholly inside or outside.
        let corner = self.0.map(|[least, _]| least);
        let turn = cross(first, second);
        let is_inside = cross(first, corner) * turn > 0.0 && cross(corner, second) * turn > 0.0;
        is_inside || self.is_reached_at(first) || self.is_reached_at(second)
    }
}

/// `own`, as it looks to something that moves at `other`.
pub(super) fn relative(own: Velocity, other: Velocity) -> Velocity {
    [own[0] - other[0], own[1] - other[1]]
}
