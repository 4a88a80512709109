//! An event that is kept for later, such as what a button triggers.

use std::any::Any;
use std::sync::Arc;

use bevy::ecs::event::GlobalTrigger;
use bevy::prelude::*;

#[derive(Clone)]
pub struct Signal(Arc<dyn AnyEvent>);

trait AnyEvent: Any + Send + Sync {
    fn trigger(&self, commands: &mut Commands);
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<E: for<'a> Event<Trigger<'a> = GlobalTrigger> + Clone + PartialEq> AnyEvent for E {
    fn trigger(&self, commands: &mut Commands) {
        commands.trigger(self.clone());
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl<E: for<'a> Event<Trigger<'a> = GlobalTrigger> + Clone + PartialEq> From<E> for Signal {
    fn from(event: E) -> Self {
        Self(Arc::new(event))
    }
}

impl Signal {
    pub fn trigger(&self, commands: &mut Commands) {
        self.0.trigger(commands);
    }
}

impl PartialEq for Signal {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}
