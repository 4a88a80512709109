//! Implements `Component` for types from outside `game`, which cannot derive it because they do not depend on Bevy.

use bevy::ecs::component::{Component, Mutable, StorageType};

use crate::editing::Pen;
use crate::play::{Attempt, Beginning, LevelSource, Tutor};

macro_rules! components {
    ($($name:ty),*) => {$(
        impl Component for $name {
            const STORAGE_TYPE: StorageType = StorageType::Table;
            type Mutability = Mutable;
        }
    )*};
}

components!(Attempt, Beginning, LevelSource, Pen, Tutor);
