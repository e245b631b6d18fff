mod formats;
mod methods;
mod reading;
