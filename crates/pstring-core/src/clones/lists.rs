//! Many short lists in one vector.

pub struct Lists<T> {
    items: Vec<T>,
    /// Where each list starts, and where the last one ends.
    bounds: Vec<usize>,
}

impl<T> Lists<T> {
    pub fn get(&self, index: u32) -> &[T] {
        &self.items[self.bounds[index as usize]..self.bounds[index as usize + 1]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        self.bounds.windows(2).map(|bounds| &self.items[bounds[0]..bounds[1]])
    }
}

impl<T, List: IntoIterator<Item = T>> FromIterator<List> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = List>>(lists: I) -> Self {
        let (mut items, mut bounds) = (Vec::new(), vec![0]);
        for list in lists {
            items.extend(list);
            bounds.push(items.len());
        }
        Self { items, bounds }
    }
}
