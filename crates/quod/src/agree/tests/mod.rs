mod formats;
mod methods;
mod missing;
mod reading;
