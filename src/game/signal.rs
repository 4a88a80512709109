//! Calls a system now or later. A [`Signal`] is a call that is kept, usually by a button, until it is sent.

use std::any::Any;
use std::sync::Arc;

use bevy::ecs::event::GlobalTrigger;
use bevy::ecs::system::RegisteredSystemError;
use bevy::prelude::*;

/// Runs a system as `run_system_cached` does, except that a skipped system is not an error. A system is skipped when
/// the screen that it asks for is not there.
pub trait Call {
    fn call<M: 'static>(&mut self, system: impl IntoSystem<(), (), M> + Send + 'static) {
        self.call_with(system, ());
    }

    fn call_with<I, M: 'static>(
        &mut self,
        system: impl IntoSystem<I, (), M> + Send + 'static,
        input: I::Inner<'static>,
    ) where
        I: SystemInput<Inner<'static>: Send> + Send + 'static;
}

impl Call for Commands<'_, '_> {
    fn call_with<I, M: 'static>(&mut self, system: impl IntoSystem<I, (), M> + Send + 'static, input: I::Inner<'static>)
    where
        I: SystemInput<Inner<'static>: Send> + Send + 'static,
    {
        self.queue(move |world: &mut World| match world.run_system_cached_with(system, input) {
            Ok(()) | Err(RegisteredSystemError::Skipped(_)) => Ok(()),
            Err(error) => Err(BevyError::from(error)),
        });
    }
}

#[derive(Clone)]
pub struct Signal(Arc<dyn SignalCall>);

/// Makes a signal that calls a system.
pub fn calling<M: 'static>(system: impl IntoSystem<(), (), M> + Copy + Send + Sync + 'static) -> Signal {
    Signal::new((), move |commands, ()| commands.call(system))
}

/// Makes a signal that calls a system with this input.
pub fn calling_with<T, M: 'static>(
    system: impl IntoSystem<In<T>, (), M> + Copy + Send + Sync + 'static,
    input: T,
) -> Signal
where
    T: Clone + PartialEq + Send + Sync + 'static,
{
    Signal::new(input, move |commands, input| commands.call_with(system, input))
}

/// Makes a signal that triggers an event.
impl<E: for<'a> Event<Trigger<'a> = GlobalTrigger> + Clone + PartialEq> From<E> for Signal {
    fn from(event: E) -> Self {
        Self::new(event, |commands, event| commands.trigger(event))
    }
}

impl Signal {
    fn new<T: Clone + PartialEq + Send + Sync + 'static>(
        input: T,
        send: impl Fn(&mut Commands, T) + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new((input, send)))
    }

    pub fn send(&self, commands: &mut Commands) {
        self.0.send(commands);
    }
}

/// Views hold signals and are compared to find what has changed, so signals must be comparable too.
impl PartialEq for Signal {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

trait SignalCall: Any + Send + Sync {
    fn send(&self, commands: &mut Commands);
    fn equals(&self, other: &dyn Any) -> bool;
}

/// Every system has a type of its own, so two signals of one type call the same system.
impl<T: Clone + PartialEq + Send + Sync + 'static, F: Fn(&mut Commands, T) + Send + Sync + 'static> SignalCall
    for (T, F)
{
    fn send(&self, commands: &mut Commands) {
        let (input, send) = self;
        send(commands, input.clone());
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|(input, _)| *input == self.0)
    }
}
